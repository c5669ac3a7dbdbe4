// GitHub Actions' workflow commands, which become annotations on the pull request.
import type { Diagnostic } from '../../lib/engine/diagnostic';
import { printable, sentenceOf } from '../output/finding-lines';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

export function githubAnnotations(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map((diagnostic) => {
      const { place, severity, rule } = diagnostic;
      const properties = Object.entries({ file: place?.file, line: place?.line, col: place?.column, title: rule })
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
      return `::${COMMANDS[severity]} ${properties.join(',')}::${escaped(sentenceOf(diagnostic), /[%\r\n]/g)}\n`;
    })
    .join('');
}

function escaped(text: string, reserved: RegExp): string {
  return printable(text.replace(reserved, encodeURIComponent));
}
