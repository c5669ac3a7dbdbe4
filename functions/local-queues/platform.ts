import type { Outcome, Resource, View } from '../../lib/function';
import { valueAt } from '../../lib/json';
import { CLUSTER_QUEUE, NAMESPACE } from '../../lib/kubernetes/kinds';
import { explainMiss, parseSelector, type Selector, selectorFaults } from '../../lib/kubernetes/selector';
import { compareText } from '../../lib/text';
import { type Labelled, labelled } from './namespace-index';
import { RULES } from './rules';
import { type LocalQueuesSettings, managedSelector } from './settings';
import { generateTopology } from './topology';

export const SELECTOR_PATH = ['spec', 'namespaceSelector'];

export interface ClusterQueue {
  readonly name: string;
  readonly resource: Resource;
  /** Unset if it is absent or malformed, which matches no namespace. */
  readonly selector: Selector | undefined;
  /** Why it gets no LocalQueues at all. */
  readonly idle: 'skip' | 'deleted' | 'absent' | 'malformed' | undefined;
}

/** What the decisions are made from. Both maps are in order of name. */
export interface Platform {
  readonly view: View;
  readonly settings: LocalQueuesSettings;
  readonly namespaces: ReadonlyMap<string, Labelled>;
  readonly clusterQueues: ReadonlyMap<string, ClusterQueue>;
  readonly managed: Selector;
}

const IDLE_REASONS = {
  skip: 'is marked precast.dev/skip',
  deleted: 'is being deleted',
  absent: 'has no namespaceSelector',
  malformed: 'has a malformed namespaceSelector',
};

export function readPlatform(view: View, settings: LocalQueuesSettings, outcome: Outcome): Platform {
  const named = (resource: Resource): boolean => resource.name !== '';
  const own = settings.topology === undefined ? undefined : generateTopology(settings.topology ?? {}, view, outcome);
  const clusterQueues = view.known
    .list(CLUSTER_QUEUE)
    .filter((resource) => named(resource) && resource.name !== own?.metadata.name)
    .map((resource) => readClusterQueue(resource, outcome));
  if (own) {
    clusterQueues.push(readClusterQueue(view.identify(own), outcome));
    clusterQueues.sort((a, b) => compareText(a.name, b.name));
  }
  const namespaces = view.known.list(NAMESPACE).filter(named);
  return {
    view,
    settings,
    namespaces: new Map(namespaces.map((resource) => [resource.name, labelled(resource)])),
    clusterQueues: new Map(clusterQueues.map((queue) => [queue.name, queue])),
    managed: managedSelector(settings),
  };
}

function readClusterQueue(resource: Resource, outcome: Outcome): ClusterQueue {
  const { name, object } = resource;
  const idle = (why: ClusterQueue['idle']): ClusterQueue => {
    return { name, resource, selector: undefined, idle: why };
  };
  if (resource.skip) return idle('skip');
  if (isTerminating(resource)) return idle('deleted');
  const written = valueAt(object, ...SELECTOR_PATH);
  if (written == null) {
    const message =
      'Without a namespaceSelector Kueue admits from no namespace, so no LocalQueue is generated. ' +
      'Write "namespaceSelector: {}" to select all.';
    if (resource.role === 'item') outcome.report(RULES.noSelector, resource, SELECTOR_PATH, message);
    return idle('absent');
  }
  const faults = selectorFaults(written);
  for (const { path, message } of faults) {
    outcome.report(RULES.invalidSelector, resource, [...SELECTOR_PATH, ...path], message);
  }
  return faults.length > 0 ? idle('malformed') : { ...idle(undefined), selector: parseSelector(written) };
}

function isTerminating(resource: Resource): boolean {
  return resource.object.metadata.deletionTimestamp != null;
}

/** Why a namespace gets no LocalQueue from any ClusterQueue, worded to follow "the Namespace". */
export function whyUnmanaged({ resource, labels }: Labelled, platform: Platform): string | undefined {
  if (resource.skip) return IDLE_REASONS.skip;
  if (isTerminating(resource)) return IDLE_REASONS.deleted;
  const miss = explainMiss(platform.managed, labels);
  return miss && `misses managedJobsNamespaceSelector: it ${miss}`;
}

/** Why a ClusterQueue does not select a namespace, as a clause. */
export function whyUnselected({ labels }: Labelled, queue: ClusterQueue): string | undefined {
  if (queue.idle) return `ClusterQueue ${queue.name} ${IDLE_REASONS[queue.idle]}`;
  const miss = explainMiss(queue.selector ?? [], labels);
  return miss && `the namespaceSelector of ClusterQueue ${queue.name} does not match: the Namespace ${miss}`;
}
