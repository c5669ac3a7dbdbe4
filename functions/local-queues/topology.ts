// The three objects that the populator's Helm chart installs for topology-aware scheduling.
import type { FieldPath } from '../../lib/field-path';
import type { Outcome, View } from '../../lib/function';
import { type JsonMap, showValue } from '../../lib/json';
import { KUEUE_GROUP } from '../../lib/kubernetes/kinds';
import { dnsSubdomainFault } from '../../lib/kubernetes/names';
import type { KubeObject } from '../../lib/kubernetes/object';
import { parseQuantity } from '../../lib/kubernetes/quantity';
import { FUNCTION_NAME } from './local-queue';
import { RULES } from './rules';
import { DEFAULT_CLUSTER_QUEUE_NAME, DEFAULT_QUOTAS, type Quota, type TopologySettings } from './settings';

const TOPOLOGY_NAME = 'default';
const FLAVOR_NAME = 'tas-gpu-default';
const WHOLE_NUMBER = /^(?:0|[1-9]\d{0,14})$/;

/** Generates the objects that the input lacks, and returns the ClusterQueue if it is one of them. */
export function generateTopology(settings: TopologySettings, view: View, outcome: Outcome): KubeObject | undefined {
  const generate = (kind: string, name: string, key: string, spec: JsonMap): KubeObject | undefined => {
    if (isHandWritten(kind, name, view)) return undefined;
    const object = { apiVersion: `${KUEUE_GROUP}/v1beta2`, kind, metadata: { name }, spec };
    outcome.generate(object, { source: 'settings', path: ['topology', key] });
    return object;
  };
  const { levels = [], resourceFlavor: { nodeLabels = {} } = {}, clusterQueue = {} } = settings;
  const { name = DEFAULT_CLUSTER_QUEUE_NAME, resources = DEFAULT_QUOTAS } = clusterQueue;
  if (levels.length > 0) generate('Topology', TOPOLOGY_NAME, 'levels', { levels });
  generate('ResourceFlavor', FLAVOR_NAME, 'resourceFlavor', {
    ...(Object.keys(nodeLabels).length > 0 && { nodeLabels }),
    ...(levels.length > 0 && { topologyName: TOPOLOGY_NAME }),
    tolerations: [{ key: 'nvidia.com/gpu', operator: 'Exists', effect: 'NoSchedule' }],
  });
  return generate('ClusterQueue', name, 'clusterQueue', {
    namespaceSelector: {},
    resourceGroups: [
      {
        coveredResources: resources.map((quota) => quota.name),
        flavors: [{ name: FLAVOR_NAME, resources: resources.map(writtenQuota) }],
      },
    ],
  });
}

/** The cluster's copy of an earlier output does not count: leaving it out would have it pruned. */
function isHandWritten(kind: string, name: string, view: View): boolean {
  const existing = view.known.get({ group: KUEUE_GROUP, kind }, name);
  return existing !== undefined && existing.generatedBy !== FUNCTION_NAME;
}

/** The CRD takes an integer or a string, never a float. */
function writtenQuota({ name, nominalQuota }: Quota): JsonMap {
  const text = String(nominalQuota);
  return { name, nominalQuota: WHOLE_NUMBER.test(text) ? Number(text) : text };
}

export function checkTopology(settings: TopologySettings, view: View, outcome: Outcome): void {
  const refuse = (path: FieldPath, message: string): void =>
    outcome.report(RULES.invalidSetting, 'settings', ['topology', ...path], message);
  const { levels = [], resourceFlavor: { nodeLabels = {} } = {}, clusterQueue = {} } = settings;
  if (
    levels.length > 0 &&
    Object.keys(nodeLabels).length === 0 &&
    !isHandWritten('ResourceFlavor', FLAVOR_NAME, view)
  ) {
    const message =
      'The API server refuses a flavor that has a topology and no nodeLabels. Add a label that its nodes carry.';
    refuse(['resourceFlavor', 'nodeLabels'], message);
  }
  const { name = DEFAULT_CLUSTER_QUEUE_NAME, resources = [] } = clusterQueue;
  const nameFault = dnsSubdomainFault(name);
  if (nameFault) refuse(['clusterQueue', 'name'], `The name "${name}" ${nameFault}.`);
  for (const [index, { nominalQuota }] of resources.entries()) {
    if ((parseQuantity(nominalQuota) ?? -1n) >= 0n) continue;
    const message = `${showValue(nominalQuota)} is not a quantity of 0 or more, such as 8, 500m or 64Gi.`;
    refuse(['clusterQueue', 'resources', index, 'nominalQuota'], message);
  }
}
