// An order that `kubectl apply` can take: what is referred to comes before what refers to it.
import { stringAt } from '../json';
import { VOLCANO_QUEUE } from '../kubernetes/kinds';
import { annotationOf, isKind, kindKey } from '../kubernetes/object';
import { compareText } from '../text';
import type { Entry } from './assemble';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';

/** Where workloads and all other kinds go. */
const THE_REST = '*';

const TIERS = [
  'CustomResourceDefinition.apiextensions.k8s.io',
  'Namespace',
  'PriorityClass.scheduling.k8s.io RuntimeClass.node.k8s.io StorageClass.storage.k8s.io IngressClass.networking.k8s.io',
  'LimitRange ResourceQuota NetworkPolicy.networking.k8s.io ServiceAccount',
  'ConfigMap Secret PersistentVolume',
  'PersistentVolumeClaim ClusterRole.rbac.authorization.k8s.io Role.rbac.authorization.k8s.io',
  'ClusterRoleBinding.rbac.authorization.k8s.io RoleBinding.rbac.authorization.k8s.io',
  'Topology.kueue.x-k8s.io ProvisioningRequestConfig.kueue.x-k8s.io WorkloadPriorityClass.kueue.x-k8s.io',
  'ResourceFlavor.kueue.x-k8s.io AdmissionCheck.kueue.x-k8s.io',
  'Cohort.kueue.x-k8s.io',
  'ClusterQueue.kueue.x-k8s.io',
  'LocalQueue.kueue.x-k8s.io Queue.scheduling.volcano.sh',
  'PodGroup.scheduling.volcano.sh PodGroup.scheduling.x-k8s.io PodTemplate',
  'ProvisioningRequest.autoscaling.x-k8s.io Service ClusterEngineRuntimeProfile.workloads.x-k8s.io',
  THE_REST,
  'Ingress.networking.k8s.io HorizontalPodAutoscaler.autoscaling VerticalPodAutoscaler.autoscaling.k8s.io',
  // Last: until their backends run, these would refuse everything after them.
  'APIService.apiregistration.k8s.io MutatingWebhookConfiguration.admissionregistration.k8s.io ' +
    'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
];

/** The order never depends on that of the input. Within a tier: by depth or sync wave, kind, namespace and name. */
export function inApplyOrder(entries: readonly Entry[]): Entry[] {
  const tiers = new Map(TIERS.flatMap((kinds, tier) => kinds.split(' ').map((kind) => [kind, tier] as const)));
  const depths = queueDepths(entries);
  return entries
    .map((entry) => ({
      entry,
      tier: tiers.get(kindKey(entry.resource)) ?? TIERS.indexOf(THE_REST),
      step: depths.get(entry) ?? (Number(annotationOf(entry.object, SYNC_WAVE)) || 0),
    }))
    .sort((a, b) => a.tier - b.tier || a.step - b.step || compareText(a.entry.resource.key, b.entry.resource.key))
    .map(({ entry }) => entry);
}

/** How many ancestors each Volcano Queue has among the entries. */
function queueDepths(entries: readonly Entry[]): Map<Entry, number> {
  const queues = entries.filter(({ resource }) => isKind(resource, VOLCANO_QUEUE));
  const byName = new Map(queues.map((queue) => [queue.resource.name, queue]));
  const parentOf = (queue: Entry): Entry | undefined => {
    const parent = stringAt(queue.object, 'spec', 'parent');
    return byName.get(parent === undefined || parent === '' ? 'root' : parent);
  };
  const depths = new Map<Entry, number>();
  for (const start of queues) {
    const unknown = new Set<Entry>();
    let queue: Entry | undefined = start;
    for (; queue && !depths.has(queue) && !unknown.has(queue); queue = parentOf(queue)) unknown.add(queue);
    let depth = (queue && depths.get(queue)) ?? -1;
    for (const each of [...unknown].reverse()) depths.set(each, ++depth);
  }
  return depths;
}
