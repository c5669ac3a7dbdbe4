// A parser says where it gave up. These hints say what a person did, which is often lines earlier.
import { MOST_NESTING } from '../limits';
import { errorAt, type YamlError } from './error';

export const UNQUOTED_PLACEHOLDER =
  'An unquoted {{ ... }} is a map to YAML. Put the value in quotes, as in "{{ .name }}"; ' +
  'if this file is a Helm template, render it with Helm first.';

export const TOO_DEEP = `Maps and lists are nested more than ${MOST_NESTING} deep, which is the limit. Flatten the document.`;

const CONFLICT_MARKER = /^(?:<{7}|>{7}|={7})(?: |$)/m;

/** Each pattern matches a line up to its fault. */
const LINE_HINTS = [
  [/^[\s-]*(?:[^\s"'#]+: +)?(?=\{\{)/, UNQUOTED_PLACEHOLDER],
  [/^(?= *\t)/, 'This line is indented with a tab. YAML takes only spaces.'],
  [/^[ -]*(?:[^\s"'#]+:)?(?=\xa0)/, 'This is a no-break space, as copied from a web page. Type a plain space.'],
  [/^(?=```)/, 'This is a Markdown code fence. Remove the line.'],
] as const;

export function explainSyntaxError(text: string, { at: offset, reason }: { at: number; reason: string }): YamlError {
  const conflict = CONFLICT_MARKER.exec(text);
  if (conflict) return errorAt(text, conflict.index, 'This is a merge-conflict marker. Resolve the conflict.');
  if (reason.includes('maxDepth')) return errorAt(text, offset, TOO_DEEP);
  for (const [start, line] of linesUpTo(text, offset)) {
    for (const [lead, hint] of LINE_HINTS) {
      const found = lead.exec(line);
      if (found) return errorAt(text, start + found[0].length, hint);
    }
  }
  const advice = reason.includes('indent')
    ? 'Check the indentation of this line, and quote any value that holds ": ".'
    : 'Check the indentation, quotes and brackets here and just above.';
  return errorAt(text, offset, `This is not valid YAML. ${advice}`, `This is not valid YAML: ${reason}. ${advice}`);
}

/** The line before the one that holds an offset, then that line, each with its start. */
function linesUpTo(text: string, offset: number): [start: number, line: string][] {
  const startOf = (at: number): number => (at <= 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1);
  const last = startOf(offset);
  return [startOf(last - 1), last].map((start) => {
    const end = text.indexOf('\n', start);
    return [start, text.slice(start, end < 0 ? undefined : end)];
  });
}
