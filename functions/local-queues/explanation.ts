import type { Fact } from '../../lib/function';
import { stringAt } from '../../lib/json';
import { holds, matches, type Requirement } from '../../lib/kubernetes/selector';
import { nearest, plural } from '../../lib/text';
import { queueNameFor } from './claims';
import { type PlannedQueues, type PlannedQueue, queueKey } from './kept-queues';
import type { Labelled } from './namespace-index';
import { type ClusterQueue, type Platform, SELECTOR_PATH, whyUnmanaged, whyUnselected } from './platform';

const MOST_SHOWN = 5;

/** A Namespace's LocalQueues, the ClusterQueues that lost a name in it, and, if none selects it, the nearest misses. */
export function explainNamespace(namespace: Labelled, platform: Platform, plan: PlannedQueues): Fact[] {
  const { name } = namespace.resource;
  const queues = [...plan.values()].filter((queue) => queue.namespace === name).map(queueFact);
  const unmanaged = whyUnmanaged(namespace, platform);
  if (unmanaged) return [...queues, { text: `No LocalQueue is generated for it: the Namespace ${unmanaged}.` }];
  const all = [...platform.clusterQueues.values()];
  const selecting = all.filter(({ selector }) => selector && matches(selector, namespace.labels));
  if (selecting.length === 0) return [...queues, ...missFacts(namespace, all)];
  const losses = selecting.flatMap((clusterQueue) => {
    const holder = plan.get(queueKey(name, queueNameFor(clusterQueue, platform.settings)));
    if (!holder || holder.target === clusterQueue.name) return [];
    const text = `ClusterQueue ${clusterQueue.name} selects it too, but the name "${holder.name}" is taken.`;
    return [factAbout(clusterQueue, text)];
  });
  return [...queues, ...shortened(losses, 'lost a name')];
}

function queueFact({ name, target, existing, action }: PlannedQueue): Fact {
  const origin = existing?.role === 'context' ? 'in the cluster' : 'in the repository';
  const text = `LocalQueue ${name} points at ClusterQueue ${target} (${action === 'generate' ? 'generated' : origin}).`;
  return action === 'generate' || !existing ? { text } : { text, site: { on: existing } };
}

function missFacts(namespace: Labelled, clusterQueues: readonly ClusterQueue[]): readonly Fact[] {
  const misses = clusterQueues
    .map((queue) => ({ queue, distance: distanceOf(queue, namespace) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ queue }) => factAbout(queue, `No LocalQueue is generated, as ${whyUnselected(namespace, queue) ?? ''}.`));
  return shortened(misses, 'did not select it');
}

/** How many requirements a namespace misses. A value that looks like a misspelling counts half. */
function distanceOf({ selector }: ClusterQueue, { labels }: Labelled): number {
  const missed = selector?.filter((requirement) => !holds(requirement, labels));
  const cost = ({ key, values }: Requirement): number => (nearest(stringAt(labels, key) ?? '', values) ? 0.5 : 1);
  return missed?.reduce((sum, requirement) => sum + cost(requirement), 0) ?? Number.MAX_SAFE_INTEGER;
}

function factAbout({ resource }: ClusterQueue, text: string): Fact {
  return { text, site: { on: resource, path: SELECTOR_PATH } };
}

function shortened(facts: readonly Fact[], predicate: string): readonly Fact[] {
  if (facts.length <= MOST_SHOWN) return facts;
  const rest = `${plural(facts.length - MOST_SHOWN, 'other ClusterQueue')} ${predicate}.`;
  return [...facts.slice(0, MOST_SHOWN), { text: rest }];
}
