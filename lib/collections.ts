/** The entry for a key, made on first use. */
export function entryFor<K, V>(map: Map<K, V>, key: K, create: () => V): V {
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
  for (const value of values) entryFor(groups, keyOf(value), (): T[] => []).push(value);
  return groups;
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}
