// An order that `kubectl apply` can take: what is referred to comes before what refers to it.
import { flatMapped, groupBy } from '../../lib/collections';
import type { OutputObject } from '../../lib/engine/assemble';
import { VOLCANO_QUEUE } from '../../lib/kubernetes/kinds';
import { annotationOf, isKind, kindKey, SYNC_WAVE } from '../../lib/kubernetes/object';
import { compareText } from '../../lib/text';
import { queueDepths } from '../../lib/volcano/queue-set';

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
export function inApplyOrder<T extends OutputObject>(objects: readonly T[]): T[] {
  const tiers = new Map(TIERS.flatMap((kinds, tier) => kinds.split(' ').map((kind) => [kind, tier] as const)));
  const depths = queueDepths(objects.map(({ resource }) => resource).filter((each) => isKind(each, VOLCANO_QUEUE)));
  // The objects of one kind mostly come in order already, which the sort makes use of.
  const byKind = [...groupBy(objects, ({ resource }) => kindKey(resource)).values()];
  return flatMapped(byKind, (ofKind) => ofKind)
    .map((output) => ({
      output,
      tier: tiers.get(kindKey(output.resource)) ?? TIERS.indexOf(THE_REST),
      step: depths.get(output.resource) ?? (Number(annotationOf(output.object, SYNC_WAVE)) || 0),
    }))
    .sort((a, b) => a.tier - b.tier || a.step - b.step || compareText(a.output.resource.key, b.output.resource.key))
    .map(({ output }) => output);
}
