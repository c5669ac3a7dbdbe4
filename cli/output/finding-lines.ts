import { type Diagnostic, formatPlace, type ObjectReference } from '../../lib/engine/diagnostic';
import { describe } from '../../lib/engine/resource';

/** Control characters, and the marks that reorder text on a screen. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text on one line, with nothing that a terminal or a CI runner would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function describeReference({ kind, name, namespace = '' }: ObjectReference): string {
  return describe({ kind, name, namespace });
}

/** One line a finding, as compilers print them: `FILE:LINE:COLUMN: error: Kind ns/name: field: message [rule]`. */
export function findingLines(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map(({ place, severity, object, field, message, rule }) => {
      const parts = [formatPlace(place), severity, object && describeReference(object), field, message];
      return `${printable(parts.filter(Boolean).join(': '))} [${rule}]\n`;
    })
    .join('');
}
