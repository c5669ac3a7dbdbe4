// Follows Kueue v0.20.0-devel, cmd/experimental/kueue-populator/pkg/controller/controller.go.
import { entryFor, groupBy } from '../../lib/collections';
import type { Outcome } from '../../lib/function';
import { matches } from '../../lib/kubernetes/selector';
import { compareText, listInWords, plural } from '../../lib/text';
import { keptQueues, type PlannedQueue, type PlannedQueues, queueKey } from './kept-queues';
import { indexNamespaces, type Labelled, type Selection } from './namespace-index';
import { type ClusterQueue, type Platform, SELECTOR_PATH, whyUnmanaged } from './platform';
import { RULES } from './rules';
import { DEFAULT_QUEUE_NAME, type LocalQueuesSettings } from './settings';

const MOST_NAMED = 25;

type Claim = Pick<PlannedQueue, 'name' | 'target'>;

export function queueNameFor(clusterQueue: ClusterQueue, settings: LocalQueuesSettings): string {
  if (settings.localQueueNameMode === 'AsClusterQueue') return clusterQueue.name;
  return settings.localQueueName ?? DEFAULT_QUEUE_NAME;
}

/** Every LocalQueue that will exist. A free name goes to the first ClusterQueue, by name, that selects the namespace. */
export function planQueues(platform: Platform, outcome: Outcome): PlannedQueues {
  const plan = keptQueues(platform, outcome);
  if (platform.clusterQueues.size === 0) return plan;
  const byUse = groupBy([...platform.namespaces.values()], (each) => whyUnmanaged(each, platform) === undefined);
  const select = indexNamespaces(byUse.get(true) ?? []);
  // What is left of each pool for a name, so that ClusterQueues which select much the same do not each walk all of it.
  const unclaimed = new Map<readonly Labelled[], Map<string, readonly Labelled[]>>();
  for (const clusterQueue of platform.clusterQueues.values()) {
    if (!clusterQueue.selector) continue;
    const claim = { name: queueNameFor(clusterQueue, platform.settings), target: clusterQueue.name };
    const { pool, exceptions } = select(clusterQueue.selector);
    const { selector } = clusterQueue;
    const selectsAny =
      pool.some(({ labels }) => matches(exceptions, labels)) ||
      byUse.get(false)?.some(({ labels }) => matches(selector, labels));
    if (!selectsAny) reportNoNamespace(clusterQueue, platform, outcome);
    const byName = entryFor(unclaimed, pool, () => new Map<string, readonly Labelled[]>());
    byName.set(claim.name, claimFree(claim, { pool: byName.get(claim.name) ?? pool, exceptions }, plan));
    const taken = takenFrom(claim, { pool, exceptions }, plan);
    if (taken.length > 0) reportTaken(clusterQueue, taken, platform.settings, outcome);
  }
  return plan;
}

/** Returns the namespaces that the selection leaves out. */
function claimFree({ name, target }: Claim, { pool, exceptions }: Selection, plan: PlannedQueues): Labelled[] {
  const left: Labelled[] = [];
  for (const each of pool) {
    const namespace = each.resource.name;
    const key = queueKey(namespace, name);
    if (!matches(exceptions, each.labels)) left.push(each);
    else if (!plan.has(key)) plan.set(key, { namespace, name, target, action: 'generate' });
  }
  return left;
}

/** The queues of that name that point elsewhere: as many as the warning names, and one more. */
function takenFrom({ name, target }: Claim, { pool, exceptions }: Selection, plan: PlannedQueues): PlannedQueue[] {
  const taken: PlannedQueue[] = [];
  for (const { resource, labels } of pool) {
    const holder = plan.get(queueKey(resource.name, name));
    if (holder && holder.target !== target && matches(exceptions, labels)) taken.push(holder);
    if (taken.length > MOST_NAMED) break;
  }
  return taken;
}

function reportNoNamespace({ resource }: ClusterQueue, { namespaces }: Platform, outcome: Outcome): void {
  if (resource.role !== 'item' || namespaces.size === 0) return;
  const message = `This selects none of the ${plural(namespaces.size, 'Namespace')} in the input, so no LocalQueue is generated for it. Check the labels, unless its namespaces are defined elsewhere.`;
  outcome.report(RULES.noNamespace, resource, SELECTOR_PATH, message);
}

function reportTaken(
  loser: ClusterQueue,
  taken: readonly PlannedQueue[],
  settings: LocalQueuesSettings,
  outcome: Outcome,
): void {
  const places = taken
    .slice(0, MOST_NAMED)
    .map(({ namespace, target }) => `${namespace} (to ${target || 'no ClusterQueue'})`)
    .sort(compareText);
  if (taken.length > MOST_NAMED) places.push('others');
  const remedy =
    settings.localQueueNameMode === 'AsClusterQueue'
      ? 'Rename that LocalQueue, or narrow the selector.'
      : 'Narrow the selectors, or set "localQueueNameMode: AsClusterQueue".';
  const message =
    `ClusterQueue ${loser.name} gets no LocalQueue "${queueNameFor(loser, settings)}" where that queue points ` +
    `elsewhere: in namespace ${listInWords(places, 'and', Infinity)}. ${remedy}`;
  outcome.report(RULES.nameTaken, loser.resource, SELECTOR_PATH, message);
}
