// Which queue a workload goes to. Follows Kueue v0.20.0-devel, pkg/controller/jobframework/defaults.go.
import { flatMapped } from '../collections';
import type { Lookup, Resource } from '../function';
import { type Json, type JsonMap, listAt, stringAt, valueAt } from '../json';
import { effectiveNamespace } from '../kubernetes/identity';
import { LOCAL_QUEUE, NAMESPACE, POD, POD_TEMPLATE } from '../kubernetes/kinds';
import { isKind, labelsOf } from '../kubernetes/object';
import {
  explainMiss,
  holds,
  matches,
  NAMESPACE_NAME_LABEL,
  namespaceLabels,
  parseSelector,
  selectorFaults,
} from '../kubernetes/selector';
import { holdsUnknown } from '../kubernetes/unknown';
import { WORKLOAD_KINDS, workloadKindOf } from '../workloads';
import { type Cost, costReader } from './charges';
import { type KueueConfig, type KueueSettings, readConfig } from './config';
import { QUEUE_NAME } from './keys';
import { withPodGroupsJoined } from './pod-groups';
import { type QuotaNode, type QuotaTree, quotaTree } from './quota';
import { limitRangeReader } from './requests';
import { labelledPodsOf, podGroupOf, type Workload, workloadsIn, workloadsOf } from './workloads';

export const DEFAULT_QUEUE = 'default';

/** Kueue leaves what these own to its handling of the owner. */
const MANAGED_OWNERS = WORKLOAD_KINDS.flatMap(({ kind, kueue }) => (kueue ? (kueue.owners ?? kind) : []));

/** Kueue as the input describes it. */
export interface Kueue {
  readonly known: Lookup;
  readonly tree: QuotaTree;
  readonly config: KueueConfig;
  readonly costOf: (workload: Resource, podSpec: JsonMap) => Cost;
  readonly limitRanges: (workload: Resource) => readonly Resource[];
}

export interface Queueing {
  readonly queueName: string;
  /** The workload names no queue, and its namespace has a default one. */
  readonly byDefault: boolean;
  readonly localQueue: Resource | undefined;
  readonly clusterQueue: QuotaNode | undefined;
}

export interface Queued {
  readonly workload: Workload;
  readonly queueing: Queueing;
}

export function readKueue(known: Lookup, settings: KueueSettings): Kueue {
  const config = readConfig(known, settings);
  const limitRanges = limitRangeReader(known);
  return { known, tree: quotaTree(known), config, costOf: costReader(known, config, limitRanges), limitRanges };
}

/** Undefined where that hangs on the labels of a Namespace that is not in the input. */
export function isManaged({ known, config: { managedNamespaces } }: Kueue, resource: Resource): boolean | undefined {
  if (listAt(resource.object.metadata, 'ownerReferences').some(isManagedOwner)) return false;
  const name = effectiveNamespace(resource);
  const nameLabel = namespaceLabels(name);
  if (managedNamespaces.some((each) => each.key === NAMESPACE_NAME_LABEL && !holds(each, nameLabel))) return false;
  if (managedNamespaces.every(({ key }) => key === NAMESPACE_NAME_LABEL)) return true;
  const namespace = known.get(NAMESPACE, name);
  return namespace && matches(managedNamespaces, namespaceLabels(name, namespace.object));
}

function isManagedOwner(owner: Json): boolean {
  return valueAt(owner, 'controller') === true && MANAGED_OWNERS.includes(stringAt(owner, 'kind') ?? '');
}

/** Without the manager's configuration, a workload that names a queue shows that its integration is on. */
export function isIntegrated({ config: { frameworks } }: Kueue, { integration, labels }: Workload): boolean {
  const { framework, offByDefault } = integration;
  if (frameworks && framework !== '') return frameworks.includes(framework);
  return !offByDefault || labels[QUEUE_NAME] != null;
}

/** All among `items` that goes to a queue, with each pod group as one workload. */
export function queuedIn(
  kueue: Kueue,
  items: Lookup,
  written: readonly Workload[] = workloadsIn(items, kueue.known),
): Queued[] {
  const { known } = kueue;
  const queued = (workloads: readonly Workload[]): Queued[] =>
    flatMapped(workloads, (workload) => {
      const queueing = queueingOf(kueue, workload);
      return queueing && workload.resource.role !== 'context' ? [{ workload, queueing }] : [];
    });
  const inCluster = written.some((each) => podGroupOf(each) !== undefined) ? known.list(POD) : [];
  const peers = inCluster.filter(({ role }) => role === 'context').flatMap((pod) => workloadsOf(pod, known));
  const whole = queued(withPodGroupsJoined(written.concat(peers)));
  const owners = new Set(whole.map(({ workload }) => workload.resource));
  const kinds = items.kinds().filter((kind) => workloadKindOf(kind) && !isKind(kind, POD_TEMPLATE));
  const others = kinds.flatMap((kind) => items.list(kind).filter((resource) => !owners.has(resource)));
  return [...whole, ...queued(others.flatMap(labelledPodsOf))];
}

/** Nothing for a workload that Kueue leaves alone. */
export function queueingOf(kueue: Kueue, workload: Workload): Queueing | undefined {
  const { resource, labels, integration } = workload;
  if (!isIntegrated(kueue, workload) || integration.skips?.(resource.object)) return undefined;
  const named = stringAt(labels, QUEUE_NAME) ?? '';
  const byDefault = named === '';
  const queueName = byDefault ? DEFAULT_QUEUE : named;
  const localQueue = kueue.known.get(LOCAL_QUEUE, queueName, resource.namespace);
  if ((byDefault && !localQueue) || !isManaged(kueue, resource)) return undefined;
  const clusterQueue = kueue.tree.clusterQueues.get(stringAt(localQueue?.object, 'spec', 'clusterQueue') ?? '');
  return { queueName, byDefault, localQueue, clusterQueue };
}

/** Why a workload's size cannot be judged, if it cannot. */
export function unsizedBecause({ config }: Kueue, { unsized }: Workload): string | undefined {
  return unsized ?? (config.chargesUnknown ? "the resources in Kueue's configuration could not be read" : undefined);
}

/** Why a ClusterQueue takes nothing from a workload's namespace. Git cannot say without the Namespace object. */
export function namespaceRefusal({ known }: Kueue, queue: QuotaNode, workload: Resource): string | undefined {
  const namespace = known.get(NAMESPACE, effectiveNamespace(workload));
  if (!namespace) return undefined;
  const spec = queue.resource?.object.spec;
  const selector = valueAt(spec, 'namespaceSelector');
  const miss =
    selector == null ? '' : explainMiss(parseSelector(selector), namespaceLabels(namespace.name, namespace.object));
  if (miss === undefined || selectorFaults(selector ?? {}).length > 0) return undefined;
  if (holdsUnknown([selector ?? stringAt(spec) ?? null, labelsOf(namespace.object)])) return undefined;
  return `ClusterQueue ${queue.name} does not select the namespace ${namespace.name}${miss && `, which ${miss}`}`;
}
