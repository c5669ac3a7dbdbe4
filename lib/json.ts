import type { FieldPath } from './field-path';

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
export function valueAt(root: Json | undefined, ...path: FieldPath): Json | undefined {
  return follow(root, path);
}

/** The hottest function of all: it calls little, and takes the path as it is, since to spread it again would copy it. */
function follow(root: Json | undefined, path: FieldPath): Json | undefined {
  let value = root;
  for (let index = 0; index < path.length; index++) {
    const step = path[index] as string | number;
    if (typeof value !== 'object' || value === null || Array.isArray(value) !== (typeof step === 'number')) {
      return undefined;
    }
    const child = (value as JsonMap)[step];
    // Data holds no function, so one is inherited, as `constructor` is.
    if (typeof child === 'function' || (step === '__proto__' && !Object.hasOwn(value, step))) return undefined;
    value = child;
  }
  return value;
}

/** The map at a path; anything else reads as empty. */
export function mapAt(root: Json | undefined, ...path: FieldPath): JsonMap {
  const value = follow(root, path);
  return isMap(value) ? value : NO_ENTRIES;
}

/** The list at a path; anything else reads as empty. */
export function listAt(root: Json | undefined, ...path: FieldPath): readonly Json[] {
  const value = follow(root, path);
  return isList(value) ? value : NO_ELEMENTS;
}

export function stringAt(root: Json | undefined, ...path: FieldPath): string | undefined {
  const value = follow(root, path);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(root: Json | undefined, ...path: FieldPath): number | undefined {
  const value = follow(root, path);
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}

export function entriesOf(map: JsonMap): [string, Json][] {
  const entries: [string, Json][] = [];
  for (const key in map) {
    const value = map[key];
    if (value !== undefined) entries.push([key, value]);
  }
  return entries;
}

/** A copy to change. Adding a key to `{ ...map }` gives each result a hidden class of its own, which slows every read. */
export function copyOf(map: JsonMap): MutableMap {
  const copy: MutableMap = {};
  for (const key in map) setOwn(copy, key, map[key]);
  return copy;
}

export function withoutKeys(map: JsonMap, keys: readonly string[]): JsonMap {
  const kept: MutableMap = {};
  for (const key in map) if (map[key] !== undefined && !keys.includes(key)) setOwn(kept, key, map[key]);
  return kept;
}

/** A copy with one value set, or removed if it is undefined. Maps on the way are created; the rest is shared. */
export function withValue<T extends JsonMap>(root: T, path: FieldPath, value: Json | undefined): T {
  if (value === undefined && follow(root, path) === undefined) return root;
  return replaced(root, path, 0, value) as T;
}

function replaced(parent: Json | undefined, path: FieldPath, depth: number, value: Json | undefined): Json | undefined {
  const step = path[depth];
  if (step === undefined) return value;
  const child = replaced(valueAt(parent, step), path, depth + 1, value);
  if (typeof step === 'number') {
    return child === undefined ? listAt(parent).toSpliced(step, 1) : listAt(parent).toSpliced(step, 1, child);
  }
  if (child === undefined) return withoutKeys(mapAt(parent), [step]);
  const copy = copyOf(mapAt(parent));
  setOwn(copy, step, child);
  return copy;
}

/** Equality of data: key order does not count. */
export function isEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((element, i) => isEqual(element, b[i]));
  if (!isMap(a) || !isMap(b)) return false;
  for (const key in a) if (!isEqual(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** The deepest fields in which two values differ. The items of lists are compared by position. */
export function changedPaths(a: Json | undefined, b: Json | undefined): FieldPath[] {
  if (isEqual(a, b)) return [];
  const below = (step: string | number): FieldPath[] =>
    changedPaths(valueAt(a, step), valueAt(b, step)).map((path) => [step, ...path]);
  if (isList(a) && isList(b)) return [...(a.length > b.length ? a : b).keys()].flatMap(below);
  return isMap(a) && isMap(b) ? Object.keys({ ...a, ...b }).flatMap(below) : [[]];
}

/** Compact JSON with sorted keys: equal data gives equal text. Unlike JSON.stringify it takes bigints. */
export function canonicalJson(value: Json | undefined): string {
  if (isList(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isMap(value)) return typeof value === 'bigint' ? String(value) : JSON.stringify(value ?? null);
  const entries = entriesOf(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, child]) => `${JSON.stringify(key)}:${canonicalJson(child)}`).join(',')}}`;
}

/** About the length of a value's JSON, and far cheaper than that. */
export function roughLength(value: Json | undefined): number {
  if (typeof value === 'string') return value.length + 1;
  let length = 3;
  if (isList(value)) for (const element of value) length += roughLength(element);
  else if (isMap(value)) for (const key in value) length += key.length + roughLength(value[key]);
  return length;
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
