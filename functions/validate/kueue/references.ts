// References between Kueue's objects that the cluster accepts, and that leave a queue admitting nothing.
// Follows Kueue v0.20.0-devel, pkg/cache/scheduler/clusterqueue.go.
import { groupBy } from '../../../lib/collections';
import type { Outcome, View } from '../../../lib/function';
import { stringAt } from '../../../lib/json';
import { CLUSTER_QUEUE, RESOURCE_FLAVOR, TOPOLOGY } from '../../../lib/kubernetes/kinds';
import { cohortCycles, type QuotaTree } from '../../../lib/kueue/quota';
import { lazy } from '../../../lib/lazy';
import { flavorsOf, usesMultiKueue } from './admission-checks';
import { type Judgement, missingReference } from './judgement';
import { KUEUE_RULES as RULES } from './rules';

export function checkLocalQueueTarget({ view, spec, report }: Judgement): void {
  const { clusterQueue } = spec;
  const path = ['spec', 'clusterQueue'];
  if (clusterQueue == null) {
    const message = 'The queue names no ClusterQueue, so it stays inactive. Set spec.clusterQueue.';
    report(RULES.missingClusterQueue, path, message);
  }
  if (typeof clusterQueue !== 'string') return;
  const message = missingReference(view, CLUSTER_QUEUE, clusterQueue, 'this queue stays inactive');
  if (message) report(RULES.missingClusterQueue, path, message);
}

export function checkTopologiesExist(view: View, outcome: Outcome): void {
  const uses = lazy(() => {
    const pairs = view.known
      .list(CLUSTER_QUEUE)
      .flatMap((queue) => flavorsOf(queue).map((flavor) => ({ queue, flavor })));
    return groupBy(pairs, ({ flavor }) => flavor);
  });
  for (const flavor of view.items.list(RESOURCE_FLAVOR)) {
    const name = stringAt(flavor.object, 'spec', 'topologyName');
    const message =
      name && missingReference(view, TOPOLOGY, name, 'every ClusterQueue with this flavor stays inactive');
    // With MultiKueue the Topology is needed in the worker clusters only.
    const queues = message ? uses().get(flavor.name) : undefined;
    if (!message || queues?.every(({ queue }) => usesMultiKueue(view.known, queue))) continue;
    outcome.report(RULES.missingTopology, flavor, ['spec', 'topologyName'], message);
  }
}

export function checkCohortCycles(tree: QuotaTree, outcome: Outcome): void {
  for (const ring of cohortCycles(tree)) {
    const start = ring.findIndex(({ resource }) => resource?.role === 'item');
    const cohort = ring[start]?.resource;
    if (!cohort) continue;
    const names = [...ring.slice(start), ...ring.slice(0, start + 1)].map(({ name }) => name).join(' -> ');
    const message = `The parents form a cycle, ${names}, so no ClusterQueue under it admits anything. Remove one parentName.`;
    outcome.report(RULES.cohortCycle, cohort, ['spec', 'parentName'], message);
  }
}
