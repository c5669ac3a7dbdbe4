// What a gang needs to start, against its queue's capability. Follows Volcano v1.15.1, pkg/scheduler/plugins/capacity.
import { unique } from '../collections';
import type { Resource, View } from '../function';
import { entriesOf, mapAt, numberAt } from '../json';
import { VOLCANO_JOB, VOLCANO_POD_GROUP } from '../kubernetes/kinds';
import { parseQuantity, type Quantity } from '../kubernetes/quantity';
import type { Demand } from '../kueue/fit';
import { podRequestReader, type Requests } from '../kueue/requests';
import { podSetsOf } from '../workloads';
import { type Queue, queueAbove, type QueueSet } from './queue-set';

/** Far deeper than any real tree. It also ends the walk up a cycle. */
const MOST_ANCESTORS = 100;

/** A Job or a PodGroup. */
export interface Gang {
  readonly resource: Resource;
  /** The least that it can start with. */
  readonly requests: Requests;
  /** For a Job: how many pods that is, of how many. */
  readonly pods?: { readonly needed: number; readonly all: number };
}

export function gangsIn({ items, known }: View): Gang[] {
  const podRequests = podRequestReader(known, []);
  const jobs = items.list(VOLCANO_JOB).map((resource) => {
    const tasks = podSetsOf(resource, resource.object);
    const sumOf = (field: 'count' | 'needed'): number => tasks.reduce((sum, task) => sum + task[field], 0);
    const written = numberAt(resource.object, 'spec', 'minAvailable') ?? 0;
    // As Volcano's webhook has it, 0 means unset.
    const needed = Math.min(Number.isSafeInteger(written) && written > 0 ? written : sumOf('needed'), sumOf('count'));
    const demands = tasks.map((podSet) => ({ podSet, perPod: podRequests(resource, mapAt(podSet.template, 'spec')) }));
    return { resource, requests: cheapest(needed, demands), pods: { needed, all: sumOf('count') } };
  });
  const groups = items.list(VOLCANO_POD_GROUP).map((resource) => {
    const least = entriesOf(mapAt(resource.object, 'spec', 'minResources'));
    return { resource, requests: new Map(least.map(([name, amount]) => [name, parseQuantity(amount) ?? 0n])) };
  });
  return [...jobs, ...groups];
}

/** Of each resource, what the cheapest `count` pods request. */
function cheapest(count: number, demands: readonly Demand[]): Requests {
  const leastOf = (resource: string): Quantity => {
    const cost = ({ perPod }: Demand): Quantity => perPod.get(resource) ?? 0n;
    let wanted = count;
    return demands
      .toSorted((a, b) => Number(cost(a) - cost(b)))
      .reduce((total, demand) => {
        const taken = Math.min(wanted, demand.podSet.count);
        wanted -= taken;
        return total + cost(demand) * BigInt(taken);
      }, 0n);
  };
  const resources = unique(demands.flatMap(({ perPod }) => [...perPod.keys()]));
  return new Map(resources.map((resource) => [resource, leastOf(resource)]));
}

/** A queue that sets none has that of its nearest ancestor. */
export function capabilityOf(set: QueueSet, start: Queue | undefined, resource: string): Quantity | undefined {
  for (let queue = start, step = 0; queue && step < MOST_ANCESTORS; queue = queueAbove(queue, set), step++) {
    const capability = queue.amounts.capability.get(resource)?.value;
    if (capability !== undefined) return capability;
  }
  return undefined;
}
