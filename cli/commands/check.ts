import { hasErrors } from '../../lib/engine/diagnostic';
import { githubAnnotations } from '../check/github';
import { junitReport } from '../check/junit';
import { sarifLog } from '../check/sarif';
import { checkText } from '../check/text';
import { type Command, EXIT } from '../command-line/command';
import { jsonText } from '../output/json-text';
import { paintFor } from '../output/palette';
import { resultOf } from '../output/results';
import { PATH_OPTIONS, renderArguments } from '../command-line/path-options';

const FORMATS = ['text', 'json', 'sarif', 'junit', 'github'] as const;

export const check: Command = {
  name: 'check',
  operands: 'PATH...',
  summary: 'Do the work of render, and print only the findings.',
  options: {
    ...PATH_OPTIONS,
    format: { value: FORMATS.join('|'), help: 'The default is text' },
    all: { help: 'In text, do not fold similar findings' },
  },
  run(args, terminal) {
    const format = args.choice('format', FORMATS);
    const rendering = renderArguments(args, terminal);
    const { diagnostics } = rendering;
    const writers = {
      text: () => checkText(rendering, paintFor(terminal), args.has('all')),
      json: () => jsonText({ results: diagnostics.map((diagnostic) => resultOf(diagnostic, true)) }),
      sarif: () => jsonText(sarifLog(diagnostics)),
      junit: () => junitReport(diagnostics),
      github: () => githubAnnotations(diagnostics),
    };
    terminal.stdout(writers[format]());
    return hasErrors(diagnostics) ? EXIT.errors : EXIT.fine;
  },
};
