import type { FieldPath } from '../../lib/field-path';
import { fields, type Outcome } from '../../lib/function';
import type { JsonMap } from '../../lib/json';
import { dnsSubdomainFault } from '../../lib/kubernetes/names';
import { NAMESPACE_NAME_LABEL, parseSelector, type Selector, selectorFaults } from '../../lib/kubernetes/selector';
import { RULES } from './rules';

export interface LocalQueuesSettings {
  readonly localQueueName?: string;
  readonly localQueueNameMode?: 'Static' | 'AsClusterQueue';
  readonly managedJobsNamespaceSelector?: JsonMap | null;
  readonly orphans?: 'keep' | 'prune';
  readonly localQueueTemplate?: JsonMap;
  readonly topology?: TopologySettings | null;
}

export interface TopologySettings {
  readonly levels?: readonly { readonly nodeLabel: string }[];
  readonly resourceFlavor?: { readonly nodeLabels?: Readonly<Record<string, string>> };
  readonly clusterQueue?: { readonly name?: string; readonly resources?: readonly Quota[] };
}

export interface Quota {
  readonly name: string;
  readonly nominalQuota: string | number | bigint;
}

export const DEFAULT_QUEUE_NAME = 'default';
export const DEFAULT_CLUSTER_QUEUE_NAME = 'cluster-queue';
export const DEFAULT_QUOTAS = [
  { name: 'cpu', nominalQuota: 10 },
  { name: 'memory', nominalQuota: '10Gi' },
  { name: 'nvidia.com/gpu', nominalQuota: 100 },
] as const;
const DEFAULT_MANAGED = {
  matchExpressions: [{ key: NAMESPACE_NAME_LABEL, operator: 'NotIn', values: ['kube-system'] }],
};

const textMap = (description: string): JsonMap => ({
  description,
  type: 'object',
  additionalProperties: { type: 'string' },
});

const TOPOLOGY_SCHEMA = fields('If present, a ResourceFlavor, a ClusterQueue and a Topology are generated too.', {
  levels: {
    description: 'The levels of the Topology "default", widest first. Without any there is no Topology.',
    type: 'array',
    default: [],
    items: fields('One level.', { nodeLabel: { description: 'The node label of this level.', type: 'string' } }, [
      'nodeLabel',
    ]),
  },
  resourceFlavor: fields('The ResourceFlavor "tas-gpu-default".', {
    nodeLabels: textMap('The labels of its nodes. Required when there are levels.'),
  }),
  clusterQueue: fields('The ClusterQueue, which selects every namespace.', {
    name: { description: 'Its name.', type: 'string', default: DEFAULT_CLUSTER_QUEUE_NAME },
    resources: {
      description: 'Its quotas. A list replaces the default one.',
      type: 'array',
      minItems: 1,
      default: DEFAULT_QUOTAS,
      items: fields(
        'One quota.',
        {
          name: { description: 'The resource.', type: 'string' },
          nominalQuota: { description: 'A quantity.', anyOf: [{ type: 'string' }, { type: 'number' }] },
        },
        ['name', 'nominalQuota'],
      ),
    },
  }),
});

export const SETTINGS_SCHEMA = fields('A LocalQueue in each namespace that a ClusterQueue selects.', {
  localQueueName: { description: 'The name of each LocalQueue.', type: 'string', default: DEFAULT_QUEUE_NAME },
  localQueueNameMode: {
    description: 'Static uses localQueueName. AsClusterQueue names each LocalQueue after its ClusterQueue.',
    enum: ['Static', 'AsClusterQueue'],
    default: 'Static',
  },
  managedJobsNamespaceSelector: {
    description: 'A label selector that namespaces must match too. It is merged over the default; null removes that.',
    type: ['object', 'null'],
    default: DEFAULT_MANAGED,
  },
  orphans: {
    description: 'What becomes of a generated LocalQueue once its ClusterQueue no longer selects its namespace.',
    enum: ['keep', 'prune'],
    default: 'keep',
  },
  localQueueTemplate: fields('Merged into each LocalQueue. Strings are Handlebars over namespace and clusterQueue.', {
    metadata: fields('Metadata to add.', {
      labels: textMap('Labels to add.'),
      annotations: textMap('Annotations to add.'),
    }),
    spec: { description: 'Any LocalQueue fields but clusterQueue.', type: 'object' },
  }),
  topology: { ...TOPOLOGY_SCHEMA, type: ['object', 'null'] },
});

/** Reports what the schema cannot express. */
export function checkSettings(settings: LocalQueuesSettings, outcome: Outcome): void {
  const refuse = (path: FieldPath, message: string): void =>
    outcome.report(RULES.invalidSetting, 'settings', path, message);
  const { localQueueName: name, managedJobsNamespaceSelector: selector } = settings;
  if (name !== undefined && settings.localQueueNameMode === 'AsClusterQueue') {
    refuse(['localQueueName'], 'localQueueName cannot be set with localQueueNameMode: AsClusterQueue. Remove one.');
  }
  const nameFault = dnsSubdomainFault(name ?? DEFAULT_QUEUE_NAME);
  if (nameFault) refuse(['localQueueName'], `The localQueueName "${name ?? ''}" ${nameFault}.`);
  for (const { path, message } of selectorFaults(selector ?? {})) {
    refuse(['managedJobsNamespaceSelector', ...path], message);
  }
}

/** Kueue's populator reads the setting over its default, so only `matchExpressions` or null lets kube-system in. */
export function managedSelector({ managedJobsNamespaceSelector: given }: LocalQueuesSettings): Selector {
  return given === null ? [] : parseSelector({ ...DEFAULT_MANAGED, ...given });
}
