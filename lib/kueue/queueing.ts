// Which queue a workload goes to. Follows Kueue v0.20.0-devel, pkg/controller/jobframework/defaults.go.
import type { Lookup, Resource } from '../function';
import { type Json, type JsonMap, listAt, stringAt, valueAt } from '../json';
import { effectiveNamespace } from '../kubernetes/identity';
import { LOCAL_QUEUE, NAMESPACE } from '../kubernetes/kinds';
import {
  explainMiss,
  holds,
  matches,
  NAMESPACE_NAME_LABEL,
  namespaceLabels,
  parseSelector,
  type Selector,
  selectorFaults,
} from '../kubernetes/selector';
import { WORKLOAD_KINDS } from '../workloads';
import { QUEUE_NAME } from './keys';
import { type QuotaNode, type QuotaTree, quotaTree } from './quota';
import { podRequestReader, type Requests } from './requests';
import type { Workload } from './workloads';

export const DEFAULT_QUEUE = 'default';

export const DEFAULT_MANAGED_NAMESPACES: JsonMap = {
  matchExpressions: [{ key: NAMESPACE_NAME_LABEL, operator: 'NotIn', values: ['kube-system', 'kueue-system'] }],
};

/** Kueue leaves what these own to its handling of the owner. */
const MANAGED_OWNERS = WORKLOAD_KINDS.flatMap(({ kind, kueue }) => (kueue ? (kueue.owners ?? kind) : []));

/** The parts of the Kueue manager's configuration that change what it admits. */
export interface KueueSettings {
  readonly excludeResourcePrefixes?: readonly string[];
  readonly managedJobsNamespaceSelector?: JsonMap;
}

/** Kueue as the input describes it. */
export interface Kueue {
  readonly known: Lookup;
  readonly tree: QuotaTree;
  readonly managedNamespaces: Selector;
  readonly podRequests: (workload: Resource, podSpec: JsonMap) => Requests;
}

export interface Queueing {
  readonly queueName: string;
  /** The workload names no queue, and its namespace has a default one. */
  readonly byDefault: boolean;
  readonly localQueue: Resource | undefined;
  readonly clusterQueue: QuotaNode | undefined;
}

export function readKueue(known: Lookup, settings: KueueSettings): Kueue {
  return {
    known,
    tree: quotaTree(known),
    managedNamespaces: parseSelector(settings.managedJobsNamespaceSelector ?? DEFAULT_MANAGED_NAMESPACES),
    podRequests: podRequestReader(known, settings.excludeResourcePrefixes ?? []),
  };
}

/** Undefined where that hangs on the labels of a Namespace that is not in the input. */
export function isManaged({ known, managedNamespaces }: Kueue, resource: Resource): boolean | undefined {
  if (listAt(resource.object.metadata, 'ownerReferences').some(isManagedOwner)) return false;
  const name = effectiveNamespace(resource);
  const byName = managedNamespaces.filter(({ key }) => key === NAMESPACE_NAME_LABEL);
  if (!byName.every((requirement) => holds(requirement, { [NAMESPACE_NAME_LABEL]: name }))) return false;
  if (byName.length === managedNamespaces.length) return true;
  const namespace = known.get(NAMESPACE, name);
  return namespace && matches(managedNamespaces, namespaceLabels(name, namespace.object));
}

function isManagedOwner(owner: Json): boolean {
  return valueAt(owner, 'controller') === true && MANAGED_OWNERS.includes(stringAt(owner, 'kind') ?? '');
}

/** Nothing for a workload that Kueue leaves alone. */
export function queueingOf(kueue: Kueue, { resource, labels }: Workload): Queueing | undefined {
  const named = stringAt(labels, QUEUE_NAME) ?? '';
  const byDefault = named === '';
  const queueName = byDefault ? DEFAULT_QUEUE : named;
  const localQueue = kueue.known.get(LOCAL_QUEUE, queueName, resource.namespace);
  if ((byDefault && !localQueue) || !isManaged(kueue, resource)) return undefined;
  const clusterQueue = kueue.tree.clusterQueues.get(stringAt(localQueue?.object, 'spec', 'clusterQueue') ?? '');
  return { queueName, byDefault, localQueue, clusterQueue };
}

/** Why a ClusterQueue takes nothing from a workload's namespace. Git cannot say without the Namespace object. */
export function namespaceRefusal({ known }: Kueue, queue: QuotaNode, workload: Resource): string | undefined {
  const namespace = known.get(NAMESPACE, effectiveNamespace(workload));
  if (!namespace) return undefined;
  const selector = valueAt(queue.resource?.object, 'spec', 'namespaceSelector');
  const miss =
    selector == null ? '' : explainMiss(parseSelector(selector), namespaceLabels(namespace.name, namespace.object));
  if (miss === undefined || selectorFaults(selector ?? {}).length > 0) return undefined;
  return `ClusterQueue ${queue.name} does not select the namespace ${namespace.name}${miss && `, which ${miss}`}`;
}
