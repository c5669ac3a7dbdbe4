// How the server pairs the parts of a custom object with those of its earlier copy.
import type { FieldPath } from '../field-path';
import { isEqual, type Json, listAt, valueAt } from '../json';
import type { SchemaFault } from './fault';
import type { Schema } from './schema';

export interface Revisions {
  readonly value: Json | undefined;
  readonly old: Json | undefined;
}

const KEPT = 'The cluster already holds this, and takes it only until that part is edited.';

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
    schema = schema?.child(step);
    value = now;
    trail.push({ value, old });
  }
  return trail;
}

/** An update may keep what a stricter CRD has since made invalid. Both revisions have been through the schema. */
export function ratcheted(faults: readonly SchemaFault[], schema: Schema, revisions: Revisions): SchemaFault[] {
  return faults.map((fault) => {
    const path = judgedPart(fault);
    const isKept = path && revisionsAlong(schema, revisions, path).some(({ value, old }) => isEqual(value, old));
    return isKept ? { ...fault, kind: 'tolerated', message: `${fault.message} ${KEPT}` } : fault;
  });
}

function judgedPart({ kind, path, ruleAt }: SchemaFault): FieldPath | undefined {
  if (kind === 'required') return path.slice(0, -1);
  return kind === 'value' || kind === 'type' ? path : ruleAt;
}
