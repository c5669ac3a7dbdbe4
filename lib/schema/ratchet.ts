// An update may keep what a stricter CRD has since made invalid, as long as it leaves that part alone.
import type { FieldPath } from '../field-path';
import { isEqual } from '../json';
import type { SchemaFault } from './fault';
import { type Revisions, revisionsAlong } from './revisions';
import type { Schema } from './schema';

const KEPT = 'The cluster already holds this, and takes it only until that part is edited.';

/** Makes the faults in unchanged parts `tolerated`. Both revisions have been through the schema. */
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
