import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileFinding, type Finding, hasErrors } from '../../../lib/engine/finding';
import { ENGINE_RULES } from '../../../lib/engine/rules';
import type { Command } from '../../command-line/command';
import { PATH_OPTIONS, renderArguments } from '../../command-line/path-options';
import { asLines } from '../../output/finding-lines';
import { foldedLines } from '../../output/folding';
import { errorCode, EXIT, UsageError } from '../../system/errors';
import { replaceFile } from '../../system/paths';

export const report: Command = {
  name: 'report',
  operands: 'PATH... --out FILE',
  summary: 'Write one HTML page of the quotas, queues, workloads, generated objects and findings.',
  options: { ...PATH_OPTIONS, out: { value: 'FILE', help: 'The page to write, even if there are errors' } },
  *run(args, terminal) {
    const out = args.value('out');
    if (out === undefined) throw new UsageError('Give --out FILE, the page to write.');
    const rendering = yield* renderArguments(args, terminal);
    const { reportPage } = require('./page') as typeof import('./page');
    const findings = rendering.findings.concat(writePage(out, reportPage(rendering, args.operands)));
    terminal.stderr(asLines(foldedLines(findings)));
    return hasErrors(findings) ? EXIT.errors : EXIT.fine;
  },
};

function writePage(file: string, page: string): Finding[] {
  try {
    mkdirSync(dirname(file), { recursive: true });
    replaceFile(file, page);
    return [];
  } catch (error) {
    if (errorCode(error) === undefined || !(error instanceof Error)) throw error;
    return [fileFinding(ENGINE_RULES.output, `The report cannot be written: ${error.message}.`, file)];
  }
}
