import { entryFor } from './collections';

const MOST_EDITS = 4;

/** Plain code-unit order. `localeCompare` would make the output depend on the machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** V8's own copy of a text, which it compares by address. It keeps one of each key, and of each literal in the code. */
export function interned(text: string): string {
  // Without a prototype it is a hash table, which needs no hidden class for the key.
  const holder = Object.create(null) as Record<string, true>;
  holder[text] = true;
  return Object.keys(holder)[0] ?? text;
}

/** Joins two of a few names, for a key of a Map. Each pair gives one string, since a fresh one would be hashed again. */
function joining(separator: string): (first: string, second: string) => string {
  const joined = new Map<string, Map<string, string>>();
  return (first, second) => {
    const known = joined.get(first)?.get(second);
    if (known !== undefined) return known;
    const text = interned(first + separator + second);
    entryFor(joined, interned(first), () => new Map<string, string>()).set(interned(second), text);
    return text;
  };
}

export const dotted = joining('.');
export const spaced = joining(' ');

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c"; past `most` names, "a, b and 7 more". */
export function listInWords(names: readonly string[], conjunction = 'and', most = 12): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}`;
}

/** A URL as a message may show it. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^/\s]*@/g, '');
}

/** The candidate that `word` is most likely a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  // One edit turns a single letter into any other, so that is no sign of a misspelling.
  const mostEdits = word.length < 2 ? 0 : Math.min(MOST_EDITS, Math.max(1, Math.floor(word.length / 3)));
  let limit = mostEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= limit) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < limit) [best, limit] = [candidate, distance];
  }
  return best;
}

/** A sentence to append to a message, with its leading space, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = nearest(word, candidates);
  return near === undefined ? '' : ` Did you mean "${near}"?`;
}

/** Levenshtein distance, with a swap of two neighbours counted as one edit. */
function editDistance(a: string, b: string): number {
  const cell = (row: readonly number[], column: number): number => row[column] ?? Infinity;
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cell(twoAbove, j - 2) + 1 : Infinity;
      const substitute = cell(above, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      row.push(Math.min(cell(above, j) + 1, cell(row, j - 1) + 1, substitute, swap));
    }
    [twoAbove, above] = [above, row];
  }
  return cell(above, b.length);
}
