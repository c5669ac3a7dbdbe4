import { groupBy, unique } from '../../lib/collections';
import { effectiveNamespace } from '../../lib/engine/resource';
import type { Lookup } from '../../lib/engine/view';
import { LOCAL_QUEUE, NAMESPACE } from '../../lib/kubernetes/kinds';
import { compareText, plural } from '../../lib/text';
import type { QueuedWorkload } from './demand';
import { routeOf } from './kueue-demand';
import type { Section } from './row';

export function namespacesSection(known: Lookup, workloads: readonly QueuedWorkload[]): Section {
  const queuesIn = groupBy(known.list(LOCAL_QUEUE), effectiveNamespace);
  const workloadsIn = groupBy(workloads, ({ resource }) => effectiveNamespace(resource));
  const names = unique([...known.list(NAMESPACE).map(({ name }) => name), ...queuesIn.keys(), ...workloadsIn.keys()]);
  return {
    id: 'namespaces',
    title: 'Namespaces',
    about: 'The queues of each, as LocalQueue → ClusterQueue, and how many of its workloads go to each.',
    rows: names.sort(compareText).map((name) => {
      const users = groupBy(workloadsIn.get(name) ?? [], ({ route }) => route);
      const routes = unique([...(queuesIn.get(name) ?? []).map(routeOf), ...users.keys()]);
      const chips = routes.map((route) => `${route} · ${plural(users.get(route)?.length ?? 0, 'workload')}`);
      return { title: name, chips, footnote: chips.length === 0 ? 'no queue' : undefined };
    }),
  };
}
