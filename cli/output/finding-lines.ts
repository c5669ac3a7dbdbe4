import { type Finding, formatPlace } from '../../lib/engine/finding';
import { describe } from '../../lib/kubernetes/identity';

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

/** What a finding is about: `Deployment shop/web: spec.replicas`. */
export function subjectOf({ object, field }: Pick<Finding, 'object' | 'field'>): string {
  return [object && describe(object), field].filter(Boolean).join(': ');
}

/** The subject and the message, for a format that has one text for both. */
export function sentenceOf(finding: Finding): string {
  return [subjectOf(finding), finding.message].filter(Boolean).join(': ');
}

/** One line a finding, as compilers print them: `FILE:LINE:COLUMN: error: Kind ns/name: field: message [rule]`. */
export function findingLines(findings: readonly Finding[]): string {
  return findings
    .map((finding) => {
      const parts = [formatPlace(finding.place), finding.severity, sentenceOf(finding)];
      return `${printable(parts.filter(Boolean).join(': '))} [${finding.rule}]\n`;
    })
    .join('');
}

export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
