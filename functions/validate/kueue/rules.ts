import { defineRules } from '../../../lib/engine/rules';

export const KUEUE_RULES = defineRules('kueue', {
  managedNamespaces: {
    severity: 'error',
    fatal: true,
    summary: 'The setting managedJobsNamespaceSelector is malformed, so no workload was checked.',
  },
  resourceGroups: {
    severity: 'error',
    summary:
      'A resource group repeats a name, is too large, or has a flavor whose resources are not its coveredResources, in order.',
  },
  quota: {
    severity: 'error',
    summary: 'A quota or limit is negative, a limit is set with no cohort, or a ClusterQueue lends more than it has.',
  },
  fractionalQuota: {
    severity: 'info',
    summary:
      'A new ClusterQueue has an unquoted fraction for a quantity, which every later update will be refused for.',
  },
  fairSharing: { severity: 'error', summary: 'A fair-sharing weight is neither 0 nor above 1n.' },
  namespaceSelector: { severity: 'error', summary: 'The namespaceSelector of a ClusterQueue is malformed.' },
  preemption: { severity: 'error', summary: 'borrowWithinCohort is set without reclaimWithinCohort.' },
  flavorFungibility: {
    severity: 'error',
    summary: 'flavorFungibility has a preference, but does not try the next flavor in both cases.',
  },
  checkFlavors: {
    severity: 'error',
    summary: 'An admission check is limited to a flavor that its ClusterQueue does not have.',
  },
  concurrentAdmission: {
    severity: 'info',
    summary: 'Kueue refuses this concurrentAdmissionPolicy where the feature gate ConcurrentAdmission is on.',
  },
  flavor: {
    severity: 'error',
    summary: 'A ResourceFlavor has a malformed label, taint or toleration, or a topology and no node label.',
  },
  topologyLevels: {
    severity: 'error',
    summary: 'A Topology repeats a level, or has kubernetes.io/hostname above another level.',
  },
  immutable: { severity: 'error', summary: 'A field that Kueue freezes differs from the earlier copy of the object.' },
  workloadMetadata: {
    severity: 'error',
    summary: 'A Kueue label or annotation on a workload has a value that the webhook refuses.',
  },
  topologyRequest: {
    severity: 'error',
    summary: 'The topology annotations of a pod template are malformed or contradict each other.',
  },

  missingFlavor: {
    severity: 'warning',
    summary: 'A ClusterQueue names a ResourceFlavor that does not exist, and stays inactive.',
  },
  missingTopology: {
    severity: 'warning',
    summary: 'A ResourceFlavor names a Topology that does not exist, and its ClusterQueues stay inactive.',
  },
  missingAdmissionCheck: {
    severity: 'warning',
    summary: 'A ClusterQueue names an AdmissionCheck that does not exist, and stays inactive.',
  },
  missingRequestConfig: {
    severity: 'warning',
    summary: 'A provisioning AdmissionCheck names no ProvisioningRequestConfig that exists, and stays inactive.',
  },
  multiKueueChecks: {
    severity: 'warning',
    summary: 'A MultiKueue check is doubled, limited to some flavors, or beside a provisioning check.',
  },
  missingClusterQueue: {
    severity: 'warning',
    summary: 'A LocalQueue names no ClusterQueue that exists, and stays inactive.',
  },
  cohortCycle: {
    severity: 'warning',
    summary: 'Cohorts are their own ancestors, so the queues under them admit nothing.',
  },
  noNamespaceSelector: {
    severity: 'warning',
    summary: 'A ClusterQueue has no namespaceSelector, so it admits nothing.',
  },

  missingLocalQueue: { severity: 'warning', summary: 'A workload names a LocalQueue that is not in its namespace.' },
  missingPriorityClass: {
    severity: 'warning',
    summary: 'A workload names a WorkloadPriorityClass that does not exist.',
  },
  namespaceNotSelected: {
    severity: 'warning',
    summary: 'The ClusterQueue of a workload does not select its namespace.',
  },
  resourceNotCovered: {
    severity: 'warning',
    summary: 'A workload requests a resource that its ClusterQueue has no quota for.',
  },
  tooLarge: { severity: 'warning', summary: 'A workload needs more than its ClusterQueue can ever get.' },
  noUsableFlavor: {
    severity: 'warning',
    summary: 'Taints, node labels or topology keep a workload off every flavor that it could use.',
  },
});
