import { DEFAULT_QUEUE, type Queue, type QueueSet, ROOT } from '../../functions/volcano-queues/queue-set';
import { unique } from '../../lib/collections';
import type { Resource } from '../../lib/engine/resource';
import { entriesOf, type Json, listAt, mapAt, numberAt, stringAt } from '../../lib/json';
import { VOLCANO_JOB, VOLCANO_POD_GROUP } from '../../lib/kubernetes/kinds';
import { parseQuantity, type Quantity } from '../../lib/kubernetes/quantity';
import { podRequestReader, type Requests } from '../../lib/kueue/requests';
import { plural } from '../../lib/text';
import { type QueuedWorkload, strain } from './demand';
import type { Badge } from './row';

/** Far deeper than any real tree. It also ends the walk up a cycle. */
const MOST_ANCESTORS = 100;

interface Task {
  readonly pods: number;
  readonly perPod: Requests;
}

export function volcanoWorkloads(set: QueueSet): QueuedWorkload[] {
  const { items, known } = set.view;
  const podRequests = podRequestReader(known, []);
  const jobs = items.list(VOLCANO_JOB).map((job) => {
    const tasks = listAt(job.object, 'spec', 'tasks').map((task) => ({
      pods: countAt(task, 'replicas') ?? 0,
      needed: countAt(task, 'minAvailable') ?? countAt(task, 'replicas') ?? 0,
      perPod: podRequests(job, mapAt(task, 'template', 'spec')),
    }));
    const sumOf = (field: 'pods' | 'needed'): number => tasks.reduce((sum, task) => sum + task[field], 0);
    // As Volcano's webhook has it, 0 means unset.
    const gang = Math.min(countAt(job.object, 'spec', 'minAvailable') || sumOf('needed'), sumOf('pods'));
    const unit = (gang < sumOf('pods') ? `${gang} of ` : '') + plural(sumOf('pods'), 'pod');
    return queued(set, job, leastFor(gang, tasks), unit);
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

function countAt(root: Json, ...path: readonly string[]): number | undefined {
  const count = numberAt(root, ...path);
  return count !== undefined && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

/** Of each resource, what the cheapest `gang` pods request: a Job starts once that many can run. */
function leastFor(gang: number, tasks: readonly Task[]): Requests {
  const leastOf = (resource: string): Quantity => {
    const cost = ({ perPod }: Task): Quantity => perPod.get(resource) ?? 0n;
    let [wanted, total] = [gang, 0n];
    for (const task of tasks.toSorted((a, b) => Number(cost(a) - cost(b)))) {
      const taken = Math.min(wanted, task.pods);
      [wanted, total] = [wanted - taken, total + cost(task) * BigInt(taken)];
    }
    return total;
  };
  const resources = unique(tasks.flatMap(({ perPod }) => [...perPod.keys()]));
  return new Map(resources.map((resource) => [resource, leastOf(resource)]));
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
