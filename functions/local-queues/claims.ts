import { entryFor } from '../../lib/collections';
import type { Outcome } from '../../lib/engine/outcome';
import { compareText, listInWords } from '../../lib/text';
import { keptQueues, type Plan, type PlannedQueue, queueKey } from './kept-queues';
import { indexNamespaces, type Labelled } from './namespace-index';
import { type ClusterQueue, type Platform, SELECTOR_PATH, whyUnmanaged } from './platform';
import { RULES } from './rules';
import { DEFAULT_QUEUE_NAME, type Settings } from './settings';

const MOST_NAMED = 25;

export function queueNameFor(clusterQueue: ClusterQueue, settings: Settings): string {
  if (settings.localQueueNameMode === 'AsClusterQueue') return clusterQueue.name;
  return settings.localQueueName ?? DEFAULT_QUEUE_NAME;
}

/** Every LocalQueue that will exist. A free name goes to the first ClusterQueue, by name, that selects the namespace. */
export function planQueues(platform: Platform, outcome: Outcome): Plan {
  const plan = keptQueues(platform, outcome);
  if (platform.clusterQueues.size === 0) return plan;
  const select = indexNamespaces([...platform.namespaces.values()].filter((each) => !whyUnmanaged(each, platform)));
  const claimedNames = new Map<readonly Labelled[], Set<string>>();
  for (const clusterQueue of platform.clusterQueues.values()) {
    if (!clusterQueue.selector) continue;
    const name = queueNameFor(clusterQueue, platform.settings);
    const selected = select(clusterQueue.selector);
    const claimed = entryFor(claimedNames, selected, () => new Set<string>());
    const taken: PlannedQueue[] = [];
    for (const { resource } of selected) {
      const key = queueKey(resource.name, name);
      const holder = plan.get(key);
      if (!holder) plan.set(key, { namespace: resource.name, name, target: clusterQueue.name, action: 'generate' });
      else if (holder.target !== clusterQueue.name) taken.push(holder);
      // After another ClusterQueue with the same selector nothing is free, and the warning has all that it shows.
      if (taken.length > MOST_NAMED && claimed.has(name)) break;
    }
    claimed.add(name);
    if (taken.length > 0) reportTaken(clusterQueue, taken, platform.settings, outcome);
  }
  return plan;
}

function reportTaken(loser: ClusterQueue, taken: readonly PlannedQueue[], settings: Settings, outcome: Outcome): void {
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
