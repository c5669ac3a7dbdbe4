import { isMap, valueAt, withValue } from '../../lib/json';
import { type KubeObject, withAnnotations } from '../../lib/kubernetes/object';
import { readHierarchy } from './hierarchy';

/** What Volcano's mutating webhook does to a new queue. It is the same object if nothing is missing. */
export function withDefaults(queue: KubeObject): KubeObject {
  const hierarchy = readHierarchy(queue);
  let result = hierarchy?.wasRooted
    ? withAnnotations(queue, { [hierarchy.keys.path]: hierarchy.path, [hierarchy.keys.weights]: hierarchy.weights })
    : queue;
  if (queue.spec != null && !isMap(queue.spec)) return result;
  if ((valueAt(queue, 'spec', 'weight') ?? 0) === 0) result = withValue(result, ['spec', 'weight'], 1);
  if (valueAt(queue, 'spec', 'reclaimable') == null) result = withValue(result, ['spec', 'reclaimable'], true);
  return result;
}
