import { type Diagnostic, formatPlace, type ObjectReference } from '../../lib/engine/diagnostic';
import { describe } from '../../lib/engine/resource';

/** Control characters, and the marks that reorder text on a screen. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
/** CI runners take `::name` at the start of a line for a command, and `##[name]` anywhere in it. */
const RUNNER_COMMAND = /^\s*::|##(?:vso)?\[/g;

/** Users' text on one line, with nothing that a terminal or a CI runner would obey. */
export function printable(text: string): string {
  return text
    .replace(UNPRINTABLE, escaped)
    .replace(RUNNER_COMMAND, (mark) => mark.slice(0, -1) + escaped(mark.slice(-1)));
}

function escaped(character: string): string {
  return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function describeReference({ kind, name, namespace = '' }: ObjectReference): string {
  return describe({ kind, name, namespace });
}

/** What a finding is about: `Deployment shop/web: spec.replicas`. */
export function subjectOf({ object, field }: Pick<Diagnostic, 'object' | 'field'>): string {
  return [object && describeReference(object), field].filter(Boolean).join(': ');
}

/** The subject and the message, for a format that has one text for both. */
export function sentenceOf(diagnostic: Diagnostic): string {
  return [subjectOf(diagnostic), diagnostic.message].filter(Boolean).join(': ');
}

/** One line a finding, as compilers print them: `FILE:LINE:COLUMN: error: Kind ns/name: field: message [rule]`. */
export function findingLines(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map((diagnostic) => {
      const parts = [formatPlace(diagnostic.place), diagnostic.severity, sentenceOf(diagnostic)];
      return `${printable(parts.filter(Boolean).join(': '))} [${diagnostic.rule}]\n`;
    })
    .join('');
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
