import { type Finding, hasErrors } from '../../../lib/engine/finding';
import type { Command } from '../../command-line/command';
import { PATH_OPTIONS, renderArguments } from '../../command-line/path-options';
import { printable, sentenceOf } from '../../output/finding-lines';
import { jsonText, resultOf } from '../../output/json';
import { EXIT } from '../../system/errors';
import { paintFor } from '../../system/terminal';
import { junitReport } from './junit';
import { sarifLog } from './sarif';
import { checkText } from './text';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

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
    const { findings } = rendering;
    const writers = {
      text: () => checkText(rendering, paintFor(terminal), args.has('all')),
      json: () => jsonText({ results: findings.map((finding) => resultOf(finding, true)) }),
      sarif: () => jsonText(sarifLog(findings)),
      junit: () => junitReport(findings),
      github: () => githubAnnotations(findings),
    };
    terminal.stdout(writers[format]());
    return hasErrors(findings) ? EXIT.errors : EXIT.fine;
  },
};

/** GitHub Actions' workflow commands, which become annotations on the pull request. */
function githubAnnotations(findings: readonly Finding[]): string {
  return findings
    .map((finding) => {
      const { place, severity, rule } = finding;
      const properties = Object.entries({ file: place?.file, line: place?.line, col: place?.column, title: rule })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
      return `::${COMMANDS[severity]} ${properties.join(',')}::${escaped(sentenceOf(finding), /[%\r\n]/g)}\n`;
    })
    .join('');
}

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}
