import { entriesOf, isMap, type JsonMap, mapAt, withValue } from '../../lib/json';
import { withAnnotations } from '../../lib/kubernetes/object';

// On a workload's own metadata.
export const CLASS = 'precast.dev/provisioning-class';
export const CONSUME = 'precast.dev/provisioning-consume';
export const PARAMETER_PREFIX = 'provreq.precast.dev/';

// On pods, for the autoscaler.
export const CONSUMED_REQUEST = 'autoscaling.x-k8s.io/consume-provisioning-request';
export const CONSUMED_CLASS = 'autoscaling.x-k8s.io/provisioning-class-name';

export const annotationPath = (key: string): string[] => ['metadata', 'annotations', key];

/** A pod template as it was before it consumed a request. Metadata that held nothing else goes too. */
export function withoutConsumption(template: JsonMap): JsonMap {
  const plain = withAnnotations(template, { [CONSUMED_REQUEST]: undefined, [CONSUMED_CLASS]: undefined });
  const kept = entriesOf(mapAt(plain, 'metadata')).filter(
    ([, value]) => value !== null && !(isMap(value) && entriesOf(value).length === 0),
  );
  return withValue(plain, ['metadata'], kept.length > 0 ? Object.fromEntries(kept) : undefined);
}
