// Most edits only add keys: a default, a namespace, an annotation. Inserting lines leaves every other byte alone.
import { entriesOf, isEqual, isMap, type JsonMap, own } from '../json';
import { toYaml } from './write';

/** Undefined unless all that changed is new keys in block maps. The caller must read the result back. */
export function insertNewKeys(text: string, before: JsonMap, after: JsonMap): string | undefined {
  return extendBlock(text.split('\n'), before, after)?.join('\n');
}

const indentOf = (line: string): number => line.search(/[^ ]/);
const hasContent = (line: string): boolean => /^ *[^ #]/.test(line);

/** `lines` are those of one block map, with any comments around it. */
function extendBlock(lines: readonly string[], before: JsonMap, after: JsonMap): string[] | undefined {
  const first = lines.find(hasContent);
  if (first === undefined || entriesOf(before).some(([key]) => own(after, key) === undefined)) return undefined;
  const margin = ' '.repeat(indentOf(first));
  let result: string[] | undefined = [...lines];
  for (const [key, value] of entriesOf(after)) {
    const old = own(before, key);
    if (old === undefined) result = withEntry(result, margin, { [key]: value });
    else if (!isEqual(old, value)) {
      result = isMap(old) && isMap(value) ? extendEntry(result, margin + key, old, value) : undefined;
    }
    if (!result) return undefined;
  }
  return result;
}

function withEntry(lines: readonly string[], margin: string, entry: JsonMap): string[] {
  // A line that looks like a comment but lies deeper may be the end of a block of text.
  const end = lines.findLastIndex((line) => hasContent(line) || indentOf(line) > margin.length) + 1;
  const added = toYaml(entry).slice(0, -1).split('\n');
  return lines.slice(0, end).concat(
    added.map((line) => (line === '' ? line : margin + line)),
    lines.slice(end),
  );
}

function extendEntry(lines: readonly string[], head: string, before: JsonMap, after: JsonMap): string[] | undefined {
  const start = lines.findIndex((line) => line.startsWith(head) && /^: *(?:#.*)?$/.test(line.slice(head.length))) + 1;
  if (start === 0) return undefined;
  const next = lines.findIndex((line, i) => i >= start && hasContent(line) && indentOf(line) <= indentOf(head));
  const end = next < 0 ? lines.length : next;
  const block = extendBlock(lines.slice(start, end), before, after);
  return block && lines.slice(0, start).concat(block, lines.slice(end));
}
