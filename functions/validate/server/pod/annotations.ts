import { type JsonMap, listAt, stringAt } from '../../../../lib/json';
import { annotationsOf } from '../../../../lib/kubernetes/object';
import { METADATA } from '../../rules';
import { under } from '../checks';
import type { Check } from '../place';

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const APP_ARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';

function faultOf(key: string, value: string, pod: JsonMap): string | undefined {
  if (key === DELETION_COST) {
    return /^(0|-\d+|[1-9]\d*)$/.test(value) && Number(value) === (Number(value) | 0)
      ? undefined
      : 'The cost must be an integer of 32 bits.';
  }
  if (!key.startsWith(APP_ARMOR_PREFIX)) return undefined;
  const name = key.slice(APP_ARMOR_PREFIX.length);
  const containers = [...listAt(pod.spec, 'containers'), ...listAt(pod.spec, 'initContainers')];
  if (!containers.some((container) => stringAt(container, 'name') === name)) {
    return `The pod has no container "${name}".`;
  }
  return /^(runtime\/default$|unconfined$|localhost\/|$)/.test(value)
    ? undefined
    : 'The profile must be runtime/default, unconfined or localhost/NAME.';
}

/** The annotations of a pod that the server reads. */
export const podAnnotations: Check<JsonMap> = under(METADATA.annotations, (pod, at) => {
  const annotations = annotationsOf(pod);
  for (const key in annotations) {
    const fault = faultOf(key, stringAt(annotations[key]) ?? '', pod);
    if (fault) at.report(fault, 'metadata', 'annotations', key);
  }
});
