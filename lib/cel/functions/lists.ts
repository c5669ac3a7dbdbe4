import { entryFor } from '../../collections';
import type { Budget } from '../runtime/budget';
import { compare, equals, indexIn, sortedBy } from '../runtime/comparison';
import { fail } from '../runtime/fault';
import { add } from '../runtime/operators';
import { Duration } from '../runtime/time';
import { type CelList, type CelValue, noOverload, Uint, wholeNumber } from '../runtime/values';
import { ANY, DOUBLE, INT, LIST, MAP, overload, type Overload, selfMetered, STRING } from './overload';

export function listFunctions(): Overload[] {
  return [
    selfMetered(overload('lists.range', [INT], range)),
    selfMetered(overload('.slice', [LIST, INT, INT], slice)),
    overload('.flatten', [LIST], (list, budget) => flatten(list, 1n, budget, [])),
    overload('.flatten', [LIST, INT], (list, depth, budget) =>
      depth < 0n ? fail('the depth of flatten() is negative') : flatten(list, depth, budget, []),
    ),
    overload('.distinct', [LIST], distinct),
    overload('.reverse', [LIST], (list) => list.toReversed()),
    overload('.sort', [LIST], (list, budget) => sortedBy(list, list, budget)),
    overload('.isSorted', [LIST], (list, budget) =>
      list.every((element, i) => compare(list[i - 1] ?? element, element, budget) <= 0),
    ),
    overload('.sum', [LIST], sum),
    overload('.min', [LIST], (list, budget) => extreme(list, -1, budget)),
    overload('.max', [LIST], (list, budget) => extreme(list, 1, budget)),
    overload('.indexOf', [LIST, ANY], (list, wanted, budget) => BigInt(indexIn(list, wanted, budget))),
    overload('.lastIndexOf', [LIST, ANY], (list, wanted, budget) =>
      BigInt(list.findLastIndex((element) => equals(element, wanted, budget))),
    ),
  ];
}

function range(size: bigint, budget: Budget): CelList {
  if (size < 0n) fail('the size of lists.range() is negative');
  budget.allocate(Number(size) + 1);
  budget.spend(2 * Number(size));
  const list = new Array<bigint>(Number(size));
  for (let i = 0; i < list.length; i++) list[i] = BigInt(i);
  return list;
}

function slice(list: CelList, from: bigint, to: bigint, budget: Budget): CelList {
  if (from < 0n || from > to || to > list.length) fail(`cannot slice(${from}, ${to}) a list of ${list.length}`);
  budget.allocate(Number(to - from) + 1);
  return list.slice(Number(from), Number(to));
}

function flatten(list: CelList, depth: bigint, budget: Budget, flat: CelValue[]): CelList {
  budget.allocate(list.length);
  for (const element of list) {
    if (depth > 0n && LIST(element)) flatten(element, depth - 1n, budget, flat);
    else flat.push(element);
  }
  return flat;
}

function distinct(list: CelList, budget: Budget): CelList {
  const seen = new Map<string, CelValue[]>();
  return list.filter((element) => {
    const alike = entryFor(seen, fingerprint(element, budget), (): CelValue[] => []);
    const isNew = indexIn(alike, element, budget) < 0;
    if (isNew) alike.push(element);
    return isNew;
  });
}

/** The same for equal values, and seldom for others: it saves comparing every pair. */
function fingerprint(value: CelValue, budget: Budget): string {
  budget.allocate(4);
  if (LIST(value)) return value.map((element) => fingerprint(element, budget)).join();
  if (MAP(value)) {
    const parts = value.keys().map((key) => fingerprint(value.read(key), budget));
    return parts.join();
  }
  if (!STRING(value)) return String(Number(DOUBLE(value) ? value : wholeNumber(value)));
  budget.allocateText(value.length);
  return value;
}

function sum(list: CelList, budget: Budget): CelValue {
  const [first = 0n] = list;
  if (!(INT(first) || DOUBLE(first) || first instanceof Uint || first instanceof Duration)) noOverload('sum()', first);
  return list.slice(1).reduce((total, element) => add(total, element, budget), first);
}

function extreme(list: CelList, direction: number, budget: Budget): CelValue {
  if (list.length === 0) fail(`${direction < 0 ? 'min' : 'max'}() of an empty list`);
  return list.reduce((best, element) => (direction * compare(element, best, budget) > 0 ? element : best));
}
