/** A manifest's data. An integer beyond 2^53 is a bigint, so that it is never rounded. */
export type Json = null | boolean | number | bigint | string | readonly Json[] | JsonMap;

/** A key whose value is `undefined` counts as absent everywhere, and is never written out. */
export interface JsonMap {
  readonly [key: string]: Json | undefined;
}

export type MutableMap = Record<string, Json | undefined>;

const NO_ENTRIES: JsonMap = Object.freeze({});
const NO_ELEMENTS: readonly Json[] = Object.freeze([]);

export function isMap(value: unknown): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** Reads a key that a user chose: `constructor` and `__proto__` are ordinary keys. */
export function own<T>(map: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Writes a key that a user chose. Plain assignment to `__proto__` would replace the prototype instead. */
export function setOwn<T>(map: Record<string, T>, key: string, value: NoInfer<T>): void {
  if (key === '__proto__') {
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    map[key] = value;
  }
}

/** The value at a path, or undefined where the path leaves the data. */
export function valueAt(root: Json | undefined, ...path: readonly (string | number)[]): Json | undefined {
  let value = root;
  for (const step of path) {
    if (typeof step === 'number') value = isList(value) ? value[step] : undefined;
    else value = isMap(value) ? own(value, step) : undefined;
  }
  return value;
}

/** The map at a path; anything else reads as empty. */
export function mapAt(root: Json | undefined, ...path: readonly (string | number)[]): JsonMap {
  const value = valueAt(root, ...path);
  return isMap(value) ? value : NO_ENTRIES;
}

/** The list at a path; anything else reads as empty. */
export function listAt(root: Json | undefined, ...path: readonly (string | number)[]): readonly Json[] {
  const value = valueAt(root, ...path);
  return isList(value) ? value : NO_ELEMENTS;
}

export function stringAt(root: Json | undefined, ...path: readonly (string | number)[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(root: Json | undefined, ...path: readonly (string | number)[]): number | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}

export function entriesOf(map: JsonMap): [string, Json][] {
  return Object.entries(map).filter((entry): entry is [string, Json] => entry[1] !== undefined);
}

export function withoutKeys(map: JsonMap, keys: readonly string[]): JsonMap {
  return Object.fromEntries(entriesOf(map).filter(([key]) => !keys.includes(key)));
}

/** A copy with one value set, or removed if it is undefined. Maps on the way are created; the rest is shared. */
export function withValue<T extends JsonMap>(root: T, path: readonly (string | number)[], value: Json | undefined): T {
  if (value === undefined && valueAt(root, ...path) === undefined) return root;
  return replaced(root, path, value) as T;
}

function replaced(
  parent: Json | undefined,
  [step, ...rest]: readonly (string | number)[],
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value;
  const child = replaced(valueAt(parent, step), rest, value);
  if (typeof step === 'number') {
    return child === undefined ? listAt(parent).toSpliced(step, 1) : listAt(parent).toSpliced(step, 1, child);
  }
  return child === undefined ? withoutKeys(mapAt(parent), [step]) : { ...mapAt(parent), [step]: child };
}

/** Equality of data: key order does not count. */
export function isEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((element, i) => isEqual(element, b[i]));
  if (!isMap(a) || !isMap(b)) return false;
  return (
    Object.keys(a).every((key) => isEqual(a[key], own(b, key))) &&
    Object.keys(b).every((key) => b[key] === undefined || Object.hasOwn(a, key))
  );
}

/** Compact JSON with sorted keys: equal data gives equal text. Unlike JSON.stringify it takes bigints. */
export function canonicalJson(value: Json | undefined): string {
  if (isList(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isMap(value)) return typeof value === 'bigint' ? String(value) : JSON.stringify(value ?? null);
  const entries = entriesOf(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, child]) => `${JSON.stringify(key)}:${canonicalJson(child)}`).join(',')}}`;
}

/** A value as a message shows it: its JSON, cut short. */
export function showValue(value: Json | undefined, width = 80): string {
  const text = canonicalJson(value);
  return text.length > width ? `${text.slice(0, width - 3)}...` : text;
}

/** The type of a value as a message names it. */
export function describeType(value: Json | undefined): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'object') return isList(value) ? 'a list' : 'a map';
  return typeof value === 'bigint' ? 'a number' : `a ${typeof value}`;
}
