import { DEFAULT_QUEUE, type Queue, type QueueSet, ROOT } from '../../functions/volcano-queues/queue-set';
import type { Resource } from '../../lib/engine/resource';
import { entriesOf, listAt, mapAt, numberAt, stringAt } from '../../lib/json';
import { VOLCANO_JOB, VOLCANO_POD_GROUP } from '../../lib/kubernetes/kinds';
import { parseQuantity, type Quantity } from '../../lib/kubernetes/quantity';
import { podRequestReader, type Requests } from '../../lib/kueue/requests';
import { plural } from '../../lib/text';
import { type QueuedWorkload, strain } from './demand';
import type { Badge } from './row';

/** Far deeper than any real tree. It also ends the walk up a cycle. */
const MOST_ANCESTORS = 100;

export function volcanoWorkloads(set: QueueSet): QueuedWorkload[] {
  const { items, known } = set.view;
  const podRequests = podRequestReader(known, []);
  const jobs = items.list(VOLCANO_JOB).map((job) => {
    const total = new Map<string, Quantity>();
    let pods = 0;
    for (const task of listAt(job.object, 'spec', 'tasks')) {
      const replicas = numberAt(task, 'replicas') ?? 0;
      if (!Number.isSafeInteger(replicas) || replicas < 1) continue;
      pods += replicas;
      for (const [name, amount] of podRequests(job, mapAt(task, 'template', 'spec')))
        total.set(name, (total.get(name) ?? 0n) + amount * BigInt(replicas));
    }
    const allAtOnce = (numberAt(job.object, 'spec', 'minAvailable') ?? pods) >= pods;
    return queued(set, job, total, plural(pods, 'pod') + (allAtOnce ? '' : ', fewer may start'));
  });
  const groups = items.list(VOLCANO_POD_GROUP).map((group) => {
    const least = entriesOf(mapAt(group.object, 'spec', 'minResources'));
    return queued(
      set,
      group,
      new Map(least.map(([name, amount]) => [name, parseQuantity(amount) ?? 0n])),
      'minResources',
    );
  });
  return [...jobs, ...groups];
}

function queued(set: QueueSet, workload: Resource, requests: Requests, unit: string): QueuedWorkload {
  const name = stringAt(workload.object, 'spec', 'queue') || DEFAULT_QUEUE;
  const queue = set.queues.get(name);
  const needs = [...requests].map(([resource, amount]) => ({
    resource,
    amount,
    most: capabilityOf(set, queue, resource),
  }));
  const sized: Badge =
    strain(needs) > 1 ? { text: 'above capability', tone: 'warning' } : { text: 'within quota', tone: 'good' };
  return {
    resource: workload,
    route: `Volcano ${name}`,
    unit,
    needs,
    verdict: queue ? sized : { text: 'no such queue', tone: 'warning' },
  };
}

/** A queue that sets none has that of its nearest ancestor. */
function capabilityOf({ queues }: QueueSet, start: Queue | undefined, resource: string): Quantity | undefined {
  let queue = start;
  for (let step = 0; queue && step < MOST_ANCESTORS; step++) {
    const capability = queue.amounts.capability.get(resource)?.value;
    if (capability !== undefined || queue.name === ROOT) return capability;
    queue = queues.get(queue.parent);
  }
  return undefined;
}
