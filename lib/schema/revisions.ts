// How the server pairs the parts of a custom object with those of its earlier copy.
import type { FieldPath } from '../field-path';
import { isEqual, type Json, listAt, valueAt } from '../json';
import type { Schema } from './schema';

export interface Revisions {
  readonly value: Json | undefined;
  readonly old: Json | undefined;
}

/** Both copies at the root, and then at each step of a path. An element has an earlier self only in a keyed list. */
export function revisionsAlong(root: Schema, revisions: Revisions, path: FieldPath): Revisions[] {
  const trail = [revisions];
  let schema: Schema | undefined = root;
  let { value, old } = revisions;
  for (const step of path) {
    const now = valueAt(value, step);
    const keys = schema?.listType === 'map' ? schema.listKeys : undefined;
    const isSame = (element: Json): boolean | undefined =>
      keys?.every((key) => isEqual(valueAt(element, key), valueAt(now, key)));
    old = typeof step === 'string' ? valueAt(old, step) : listAt(old).find(isSame);
    [schema, value] = [schema?.child(step), now];
    trail.push({ value, old });
  }
  return trail;
}
