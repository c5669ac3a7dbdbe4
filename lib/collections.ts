/** The entry for a key, made on first use. */
export function entryFor<K, V>(
  map: Pick<Map<K, V>, 'get'> & { set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

/** Groups in order of first appearance. Node 20 has no Map.groupBy. */
export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** As `flatMap`, which V8 never optimises, and which is several times slower. For what runs for every object. */
export function flatMapped<T, U>(values: readonly T[], partsOf: (value: T) => readonly U[]): U[] {
  if (values.length === 1) return partsOf(values[0] as T).slice();
  const all: U[] = [];
  for (let index = 0; index < values.length; index++) {
    const parts = partsOf(values[index] as T);
    for (let position = 0; position < parts.length; position++) all.push(parts[position] as U);
  }
  return all;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** The first index below `length` at which `holds` is true, given that it stays true from there on. */
export function firstIndexWhere(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
