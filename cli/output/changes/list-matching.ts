// Which item of a list became which.
import { groupBy } from '../../../lib/collections';
import { canonicalJson, isEqual, type Json, valueAt } from '../../../lib/json';
import { MERGE_KEYS } from '../../../lib/kubernetes/strategic-merge';

/** What identifies the items of lists outside a pod: Kueue's flavors and resources, ports, Ingress rules. */
const OTHER_KEYS = ['name', 'port', 'host', 'path'];

/** An index on each side; only one for an item that was added or removed. */
export interface Pair {
  readonly before?: number;
  readonly after?: number;
}

type List = readonly Json[];

/** The field that tells the items apart on both sides, if one does. */
export function keyOfList(field: string, before: List, after: List): string | undefined {
  const candidates = [MERGE_KEYS.get(field) ?? [], OTHER_KEYS].flat();
  return candidates.find((key) => identifies(key, before) && identifies(key, after));
}

function identifies(key: string, list: List): boolean {
  const values = list.map((item) => valueAt(item, key));
  return (
    values.every((value) => typeof value === 'string' || typeof value === 'number') &&
    new Set(values).size === list.length
  );
}

/** In the new order, then what was removed. */
export function pairByKey(key: string, before: List, after: List): Pair[] {
  const identities = (list: List): string[] => list.map((item) => canonicalJson(valueAt(item, key)));
  return byIdentity(identities(before), identities(after));
}

/** Equal items match, so one inserted item is one change. What both lists start and end with is left out. */
export function pairByContent(before: List, after: List): Pair[] {
  const { start, end } = commonEnds(before, after);
  const middle = (list: List): string[] => list.slice(start, list.length - end).map(canonicalJson);
  const old = middle(before);
  const now = middle(after);
  const matched = withEdits(byIdentity(old, now));
  // Arguments repeat ("--tp 4 --dp 4"), so an edited one may equal another by chance.
  const mayBeInPlace = old.length === now.length && !isEqual(old.toSorted(), now.toSorted());
  const inPlace = old.map((_, index) => ({ before: index, after: index }));
  const cost = (pairs: readonly Pair[]): number =>
    pairs.filter((pair) => old[pair.before ?? -1] !== now[pair.after ?? -1]).length + movedItems(pairs).size;
  const shifted = (index: number | undefined): number | undefined => (index === undefined ? undefined : index + start);
  const pairs = mayBeInPlace && cost(inPlace) <= cost(matched) ? inPlace : matched;
  return pairs.map((pair) => ({ before: shifted(pair.before), after: shifted(pair.after) }));
}

/** The earlier indexes of the items that now follow one which they came before. */
export function movedItems(pairs: readonly Pair[]): Set<number> {
  const moved = new Set<number>();
  let furthest = -1;
  for (const index of survivors(pairs)) {
    if (index < furthest) moved.add(index);
    else furthest = index;
  }
  return moved;
}

/** The earlier indexes of the items that both sides have, in their new order. */
export function survivors(pairs: readonly Pair[]): number[] {
  return pairs.flatMap(({ before, after }) => (after === undefined ? [] : (before ?? [])));
}

function byIdentity(before: readonly string[], after: readonly string[]): Pair[] {
  const waiting = groupBy([...before.keys()].reverse(), (index) => before[index]);
  const pairs = after.map((identity, index) => ({ before: waiting.get(identity)?.pop(), after: index }));
  const removed = [...waiting.values()].flat().sort((a, b) => a - b);
  return [...pairs, ...removed.map((index) => ({ before: index }))];
}

/** A new item is an edit of a removed one if both follow the same item. */
function withEdits(pairs: readonly Pair[]): Pair[] {
  const removed = new Set(pairs.flatMap(({ before, after }) => (after === undefined ? (before ?? []) : [])));
  let previous = -1;
  const present = pairs
    .filter(({ after }) => after !== undefined)
    .map(({ before, after }) => {
      const partner = before ?? (removed.delete(previous + 1) ? previous + 1 : undefined);
      previous = partner ?? previous;
      return { before: partner, after };
    });
  return [...present, ...[...removed].map((before) => ({ before }))];
}

function commonEnds(before: List, after: List): { readonly start: number; readonly end: number } {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shortest && isEqual(before[start], after[start])) start++;
  while (start + end < shortest && isEqual(before.at(-1 - end), after.at(-1 - end))) end++;
  return { start, end };
}
