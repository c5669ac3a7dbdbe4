// A field's change as people read it, in the terminal and in Markdown.
import { entriesOf, isList, isMap, type Json, showValue } from '../../../lib/json';
import { plural } from '../../../lib/text';
import { resolvePlain } from '../../../lib/yaml/scalar';
import { printable } from '../finding-lines';
import type { FieldChange } from './fields';
import { movedItems, pairByContent } from './list-matching';

export const MARKS = { added: '+', removed: '-', changed: '~', reordered: '~' } as const;

export interface DiffLine {
  readonly mark: (typeof MARKS)[keyof typeof MARKS] | ' ';
  /** Safe to print. */
  readonly text: string;
}

const VALUE_WIDTH = 160;
/** What is kept of a long value before the first character that differs. */
const LEAD_IN = 30;
const MOST_TEXT_LINES = 30;
const BARE = /^[\w(/.-][^\s"'\\,{}[\]]*$/;

export function fieldLines({ action, path, before, after }: FieldChange, showsAll: boolean): DiffLine[] {
  const width = showsAll ? Infinity : VALUE_WIDTH;
  const line = (text: string): DiffLine => ({ mark: MARKS[action], text: printable(`${path} ${text}`.trimEnd()) });
  if (before === undefined || after === undefined) return [line(cut(flow(before ?? after ?? null), width))];
  if (typeof before === 'string' && typeof after === 'string' && `${before}${after}`.includes('\n')) {
    const lines = textLines(before.split('\n'), after.split('\n'), width);
    const hidden = showsAll ? 0 : lines.length - MOST_TEXT_LINES;
    if (hidden <= 0) return [line(''), ...lines];
    return [line(''), ...lines.slice(0, MOST_TEXT_LINES), { mark: ' ', text: `  and ${plural(hidden, 'more line')}` }];
  }
  return [
    line((action === 'reordered' ? 'reordered: ' : '') + contrasted(flow(before), flow(after), width).join(' -> ')),
  ];
}

/** YAML on one line. Text that would read as another type keeps its quotes, so `1 -> "1"` shows. */
function flow(value: Json): string {
  if (isList(value)) return `[${value.map(flow).join(', ')}]`;
  if (isMap(value)) {
    const entries = entriesOf(value).map(([key, child]) => `${flow(key)}: ${flow(child)}`);
    return `{${entries.join(', ')}}`;
  }
  return typeof value === 'string' && BARE.test(value) && resolvePlain(value) === value
    ? value
    : showValue(value, Infinity);
}

/** Two texts, cut short in a way that still shows where they differ. */
function contrasted(before: string, after: string, width: number): string[] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const start = same + LEAD_IN > width ? same - LEAD_IN : 0;
  return [before, after].map((text) => cut(start > 0 ? `...${text.slice(start)}` : text, width));
}

function cut(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width)}...` : text;
}

/** A file in a ConfigMap: only the lines that differ, with their numbers. */
function textLines(old: readonly string[], now: readonly string[], width: number): DiffLine[] {
  const pairs = pairByContent(old, now);
  const moved = movedItems(pairs);
  const line = (mark: DiffLine['mark'], index: number | undefined, text = ''): DiffLine[] =>
    index === undefined ? [] : [{ mark, text: printable(`  ${index + 1} | ${text}`) }];
  return pairs
    .filter(({ before = -1, after = -1 }) => old[before] !== now[after] || moved.has(before))
    .sort((a, b) => (a.after ?? a.before ?? 0) - (b.after ?? b.before ?? 0))
    .flatMap(({ before, after }) => {
      const [from, to] = contrasted(old[before ?? -1] ?? '', now[after ?? -1] ?? '', width);
      return [...line('-', before, from), ...line('+', after, to)];
    });
}
