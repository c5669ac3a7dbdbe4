import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Diagnostic, diagnose, hasErrors } from '../../lib/engine/diagnostic';
import { ENGINE_RULES } from '../../lib/engine/engine-rules';
import { foldedLines } from '../check/folding';
import { type Command, EXIT, UsageError } from '../command-line/command';
import { PATH_OPTIONS, renderArguments } from '../command-line/path-options';
import { asLines } from '../output/finding-lines';
import { errorCode } from '../system/terminal';

export const report: Command = {
  name: 'report',
  operands: 'PATH... --out FILE',
  summary: 'Write one HTML page of the quotas, queues, workloads, generated objects and findings.',
  options: { ...PATH_OPTIONS, out: { value: 'FILE', help: 'The page to write, even if there are errors' } },
  run(args, terminal) {
    const out = args.value('out');
    if (out === undefined) throw new UsageError('Give --out FILE, the page to write.');
    const rendering = renderArguments(args, terminal);
    const { reportPage } = require('../report/page') as typeof import('../report/page');
    const diagnostics = rendering.diagnostics.concat(writePage(out, reportPage(rendering, args.operands)));
    terminal.stderr(asLines(foldedLines(diagnostics)));
    return hasErrors(diagnostics) ? EXIT.errors : EXIT.fine;
  },
};

function writePage(file: string, page: string): Diagnostic[] {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, page);
    return [];
  } catch (error) {
    if (errorCode(error) === undefined || !(error instanceof Error)) throw error;
    return [diagnose(ENGINE_RULES.output, `The report cannot be written: ${error.message}.`, { origin: { file } })];
  }
}
