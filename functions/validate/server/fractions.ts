// A CRD refuses an unquoted fraction for a quantity. But a mutating webhook that is written in Go sees the object
// first, and gives every quantity back as a string.
import type { Resource } from '../../../lib/engine/resource';
import { earlierCopy, type View } from '../../../lib/engine/view';
import { type JsonMap, valueAt, withValue } from '../../../lib/json';
import { CLUSTER_QUEUE, LEADER_WORKER_SET, VOLCANO_JOB } from '../../../lib/kubernetes/kinds';
import { isKind } from '../../../lib/kubernetes/object';
import type { SchemaFault } from '../../../lib/schema/fault';
import type { Schema } from '../../../lib/schema/schema';

/** The object as its webhook leaves it, or nothing if that mends none of the faults. */
export function withFractionsQuoted(
  view: View,
  resource: Resource,
  schema: Schema,
  faults: readonly SchemaFault[],
): JsonMap | undefined {
  // Kueue's webhook for ClusterQueues runs only on a create.
  const isMutated =
    isKind(resource, LEADER_WORKER_SET) ||
    isKind(resource, VOLCANO_JOB) ||
    (isKind(resource, CLUSTER_QUEUE) && !earlierCopy(view, resource));
  let quoted: JsonMap | undefined;
  for (const { kind, path } of isMutated ? faults : []) {
    const value = valueAt(resource.object, ...path);
    if (kind !== 'type' || typeof value !== 'number' || schema.at(path)?.type !== 'quantity') continue;
    quoted = withValue(quoted ?? resource.object, path, String(value));
  }
  return quoted;
}
