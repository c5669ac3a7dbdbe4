// RFC 6902. The only importer of fast-json-patch.
import type { FieldPath } from './field-path';
import {
  canonicalJson,
  entriesOf,
  isEqual,
  isList,
  isMap,
  type Json,
  type JsonMap,
  type MutableMap,
  setOwn,
  showValue,
  valueAt,
} from './json';
import { lazy } from './lazy';
import { didYouMean, listInWords } from './text';

const library = lazy(() => require('fast-json-patch') as typeof import('fast-json-patch'));

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];
const FIELDS = ['op', 'path', 'from', 'value'];

/** An operation that is malformed, or that does not apply. */
export class JsonPatchError extends Error {
  /** The operation's place in the patch. */
  index = 0;
}

/** The steps of a JSON pointer, all as text. Undefined if it is not a pointer. */
export function pointerSteps(pointer: Json | undefined): string[] | undefined {
  if (typeof pointer !== 'string' || !/^(?:\/|$)/.test(pointer) || /~(?![01])/.test(pointer)) return undefined;
  return pointer.split('/').slice(1).map(library().unescapePathComponent);
}

/** Gives a patched copy, or throws JsonPatchError. `onCopy` sees each value that is duplicated, and may refuse it. */
export function applyJsonPatch(document: Json, patch: readonly Json[], onCopy?: (value: Json) => void): Json {
  // Inside a holder the root is a value like any other, and can be replaced in place.
  const holder = copyOf({ root: document });
  for (const [index, operation] of patch.entries()) {
    try {
      apply(holder, operation, onCopy);
    } catch (error) {
      if (error instanceof JsonPatchError) error.index = index;
      throw error;
    }
  }
  return valueAt(holder, 'root') ?? null;
}

/** Where two maps differ, as deep as both are maps. A list counts as one value: the caller knows how its items match. */
export function differingPaths(before: JsonMap, after: JsonMap): string[][] {
  return library()
    .compare(comparable(before), comparable(after))
    .map(({ path }) => path)
    .sort()
    .map((pointer) => (pointerSteps(pointer) ?? []).map((step) => step.slice(1)));
}

/** The library cannot copy a bigint, and follows prototypes. So values become text, and keys get a prefix. */
function comparable(map: JsonMap): JsonMap {
  const entries = entriesOf(map).map(([key, value]) => [
    `.${key}`,
    isMap(value) ? comparable(value) : canonicalJson(value),
  ]);
  return Object.fromEntries(entries) as JsonMap;
}

function apply(holder: Json, operation: Json, onCopy?: (value: Json) => void): void {
  const { op, path, from, value } = checked(operation);
  if (op === 'remove') {
    remove(holder, path);
  } else if (op === 'move' || op === 'copy') {
    if (op === 'move' && path.startsWith(`${from}/`)) fail(`Cannot move ${from} into itself, at ${path}.`);
    const moved = op === 'move' ? remove(holder, from) : existing(holder, from);
    onCopy?.(moved);
    write(holder, 'add', path, moved);
  } else if (op !== 'test') {
    write(holder, op === 'add' ? 'add' : 'replace', path, value);
  } else if (!isEqual(existing(holder, path), value)) {
    fail(`The test of ${path} failed: it is ${showValue(existing(holder, path))}, not ${showValue(value)}.`);
  }
}

function checked(operation: Json): { op: string; path: string; from: string; value: Json } {
  if (!isMap(operation)) return fail('An operation must be a map with op and path.');
  const pointer = (field: string): string => {
    const text = operation[field];
    if (typeof text === 'string' && pointerSteps(text)) return text;
    return fail(`${field} must be a JSON pointer such as /spec/containers/0/image, not ${showValue(text)}.`);
  };
  const path = pointer('path');
  const op = OPERATIONS.find((name) => name === operation.op);
  if (!op) return fail(`The op for ${path} must be ${listInWords(OPERATIONS, 'or')}, not ${showValue(operation.op)}.`);
  const unknown = Object.keys(operation).find((key) => !FIELDS.includes(key));
  if (unknown) fail(`Unknown field "${unknown}" in the operation on ${path}.${didYouMean(unknown, FIELDS)}`);
  const hasSource = op === 'move' || op === 'copy';
  if (!hasSource && op !== 'remove' && operation.value === undefined) fail(`The ${op} at ${path} needs a value.`);
  return { op, path, from: hasSource ? pointer('from') : '', value: operation.value ?? null };
}

// The library's own checks follow prototypes and cannot print a bigint, so a pointer is resolved here first.
// The library then changes one key of one container.

function locate(holder: Json, pointer: string): { parent: Json | undefined; step: FieldPath[number] } {
  let parent: Json | undefined = holder;
  let step: FieldPath[number] = 'root';
  for (const text of pointerSteps(pointer) ?? []) {
    parent = valueAt(parent, step);
    step = text;
    if (isList(parent) && /^(?:-|0|[1-9]\d*)$/.test(text)) step = text === '-' ? parent.length : Number(text);
  }
  return { parent, step };
}

function existing(holder: Json, pointer: string): Json {
  const { parent, step } = locate(holder, pointer);
  const value = valueAt(parent, step);
  return value === undefined ? fail(`There is nothing at ${pointer}.`) : value;
}

function remove(holder: Json, pointer: string): Json {
  const value = existing(holder, pointer);
  const { parent, step } = locate(holder, pointer);
  library().applyOperation(parent, { op: 'remove', path: pointerTo(step) }, false, true, false);
  return value;
}

function write(holder: Json, op: 'add' | 'replace', pointer: string, value: Json): void {
  if (op === 'replace') existing(holder, pointer);
  const { parent, step } = locate(holder, pointer);
  if (isList(parent) ? typeof step !== 'number' || step > parent.length : !isMap(parent)) {
    fail(`Cannot add at ${pointer}: ${isList(parent) ? 'the list has no such index' : 'its parent does not exist'}.`);
  }
  // Once it is an own key, the library's assignment no longer reaches the prototype.
  if (step === '__proto__') setOwn(parent as MutableMap, step, null);
  library().applyOperation(parent, { op, path: pointerTo(step), value: copyOf(value) }, false, true, false);
}

function pointerTo(step: string | number): string {
  return `/${library().escapePathComponent(String(step))}`;
}

/** Unlike structuredClone, it gives each use of a shared part its own copy. */
function copyOf(value: Json): Json {
  if (isList(value)) return value.map(copyOf);
  return isMap(value) ? Object.fromEntries(entriesOf(value).map(([key, child]) => [key, copyOf(child)])) : value;
}

function fail(message: string): never {
  throw new JsonPatchError(message);
}
