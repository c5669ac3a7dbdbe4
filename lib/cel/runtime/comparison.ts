import type { Budget } from './budget';
import { Duration, Timestamp } from './time';
import { Atom, type CelList, CelMap, type CelValue, isCelList, noOverload, Optional, Uint } from './values';

function numeric(value: CelValue): bigint | number | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value;
  return value instanceof Uint ? value.value : undefined;
}

/** NaN if either is. An integer meets a double as a double. */
function compareNumbers(a: bigint | number, b: bigint | number): number {
  const [x, y] = typeof a === typeof b ? [a, b] : [Number(a), Number(b)];
  return x < y ? -1 : x > y ? 1 : x === y ? 0 : NaN;
}

export function equals(a: CelValue, b: CelValue, budget: Budget): boolean {
  if (typeof a === 'string') budget.scanText(a.length);
  if (typeof a === 'string' || typeof a === 'boolean' || a === null) return a === b;
  const x = numeric(a);
  const y = numeric(b);
  if (x !== undefined) return y !== undefined && compareNumbers(x, y) === 0;
  if (isCelList(a)) return isCelList(b) && listsEqual(a, b, budget);
  if (a instanceof CelMap) return b instanceof CelMap && mapsEqual(a, b, budget);
  return wrappedEqual(a, b, budget);
}

function wrappedEqual(a: CelValue, b: CelValue, budget: Budget): boolean {
  if (a instanceof Atom) return b instanceof Atom && a.type === b.type && a.value === b.value;
  if (a instanceof Uint8Array) return b instanceof Uint8Array && compare(a, b, budget) === 0;
  if (!(a instanceof Optional && b instanceof Optional)) return false;
  return a.value === undefined || b.value === undefined ? a.value === b.value : equals(a.value, b.value, budget);
}

function listsEqual(a: CelList, b: CelList, budget: Budget): boolean {
  if (a.length !== b.length) return false;
  budget.spend(2 * a.length);
  if (a.every((element, i) => equals(element, b[i] ?? null, budget))) return true;
  // `fromJson` marks a list whose schema makes it a set or a map.
  return 'unordered' in a && includesAll(a, b, budget) && includesAll(b, a, budget);
}

function mapsEqual(a: CelMap, b: CelMap, budget: Budget): boolean {
  if (a.keys().length !== b.keys().length) return false;
  return a.keys().every((key) => {
    budget.spend(4);
    const other = b.get(key);
    return other !== undefined && equals(a.read(key), other, budget);
  });
}

export function indexIn(list: CelList, wanted: CelValue, budget: Budget): number {
  const index = list.findIndex((element) => equals(element, wanted, budget));
  budget.spend(index < 0 ? list.length : index);
  return index;
}

export function includesAll(list: CelList, wanted: CelList, budget: Budget): boolean {
  return wanted.every((element) => indexIn(list, element, budget) >= 0);
}

/** Negative, zero or positive; NaN where a double is. */
export function compare(a: CelValue, b: CelValue, budget: Budget): number {
  if (typeof a === 'string' && typeof b === 'string') return compareCodePoints(a, b, budget);
  const x = numeric(a);
  const y = numeric(b);
  if (x !== undefined && y !== undefined) return compareNumbers(x, y);
  if (typeof a === 'boolean' && typeof b === 'boolean') return Number(a) - Number(b);
  if (a instanceof Uint8Array && b instanceof Uint8Array) {
    budget.scanText(a.length);
    return Buffer.compare(a, b);
  }
  if ((a instanceof Timestamp && b instanceof Timestamp) || (a instanceof Duration && b instanceof Duration)) {
    return compareNumbers(a.value, b.value);
  }
  return noOverload('a comparison', a, b);
}

/** JavaScript's own order is by UTF-16 unit, which puts an emoji before U+FFFD. */
function compareCodePoints(a: string, b: string, budget: Budget): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  budget.spend(i >> 3);
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** A stable sort of `list` by the key at the same index. */
export function sortedBy(list: CelList, keys: CelList, budget: Budget): CelList {
  budget.allocate(2 * list.length);
  budget.spend(Math.ceil(2 * list.length * Math.log2(list.length + 1)));
  // One key alone is never compared, and must still be of a type that has an order.
  const [first] = keys;
  if (first !== undefined) compare(first, first, budget);
  const order = list.map((_, i) => i).sort((i, j) => compare(keys[i] ?? null, keys[j] ?? null, budget));
  return order.map((i) => list[i] ?? null);
}
