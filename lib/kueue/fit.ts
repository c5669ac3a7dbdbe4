// A workload's demand against what its ClusterQueue can get, with the rest of the cluster idle.
// Follows Kueue v0.20.0-devel, pkg/scheduler/flavorassigner/flavorassigner.go.
import { groupBy } from '../collections';
import { mapAt } from '../json';
import { annotationOf } from '../kubernetes/object';
import { type Quantity, UNIT } from '../kubernetes/quantity';
import type { PodSet } from '../workloads/descriptor';
import { flavorMismatch, flavorsWithTopology, type Mismatch } from './flavor-match';
import { POD_SET_GROUP } from './keys';
import type { Kueue } from './queueing';
import { type QuotaNode, type ResourceGroup, slotKey } from './quota';
import type { Requests } from './requests';
import type { Workload } from './workloads';

/** Sharing out pod sets among flavors is bin packing. Past this many tries, or pod sets, the workload is taken to fit. */
const MOST_TRIES = 10_000;
const MOST_SHARED_OUT = 64;

export interface Demand {
  readonly podSet: PodSet;
  readonly perPod: Requests;
}

/** Pod sets that must take the same flavor: one, or the two of a pod set group. */
type Bundle = readonly Demand[];

export interface Shortfall {
  readonly resource: string;
  /** The pod sets that add up to too much. */
  readonly demands: readonly Demand[];
  readonly most: Quantity;
}

/** Why a workload cannot have a flavor. */
export type Refusal = { readonly flavor: string } & (
  { readonly mismatch: Mismatch } | { readonly shortfall: Shortfall }
);

export interface Fit {
  readonly demands: readonly Demand[];
  /** Requested, and in none of the queue's groups. */
  readonly uncovered: readonly string[];
  /** For each resource group that it needs and cannot have, why not, flavor by flavor. */
  readonly refusals: readonly (readonly Refusal[])[];
  /** Pod sets that request nothing, and so get no flavor, in a queue that places every pod by its flavor's Topology. */
  readonly unplaceable: readonly PodSet[];
}

/** A bundle, and the flavors of a group that it could have if it were alone. */
interface Option {
  readonly bundle: Bundle;
  readonly flavors: readonly string[];
}

/** Each resource that a flavor has too little of for these pod sets together. */
type SizeTest = (flavor: string, demands: readonly Demand[]) => Refusal[];

export function totalOf(demands: readonly Demand[], resource: string): Quantity {
  let total = 0n;
  for (const { podSet, perPod } of demands) total += (perPod.get(resource) ?? 0n) * BigInt(podSet.needed);
  return total;
}

/**
 * The most that a queue can get, or undefined where git cannot say: a queue that is the only known member of a cohort
 * with no object has its peers elsewhere, so only its borrowing limit bounds it.
 */
export function ceilingOf({ tree }: Kueue, queue: QuotaNode, flavor: string, resource: string): Quantity | undefined {
  const slot = slotKey(flavor, resource);
  const quota = queue.quotas.get(slot);
  if (!quota) return undefined;
  if (!queue.parent || queue.parent.resource || queue.parent.children.length > 1) return tree.most(queue, slot);
  return quota.borrowingLimit === undefined ? undefined : quota.nominal + quota.borrowingLimit;
}

export function demandsOf(kueue: Kueue, { resource, podSets }: Workload, queue?: QuotaNode): Demand[] {
  const countsPods = queue?.groups.some(({ covered }) => covered.includes('pods'));
  return podSets
    .filter(({ needed }) => needed > 0)
    .map((podSet) => {
      const requests = kueue.podRequests(resource, mapAt(podSet.template, 'spec'));
      return { podSet, perPod: countsPods ? new Map(requests).set('pods', UNIT) : requests };
    });
}

export function fitOf(kueue: Kueue, workload: Workload, queue: QuotaNode): Fit {
  const demands = demandsOf(kueue, workload, queue);
  const uncovered = new Set<string>();
  for (const { perPod } of demands) {
    for (const [name, amount] of perPod) {
      if (amount > 0n && !queue.groups.some(({ covered }) => covered.includes(name))) uncovered.add(name);
    }
  }
  const bundles = [...groupBy(demands, (each) => annotationOf(each.podSet.template, POD_SET_GROUP) ?? each).values()];
  const refusals = queue.groups.map((group) => refusalsOf(kueue, queue, group, bundles));
  const empty = demands.filter(({ perPod }) => perPod.size === 0).map(({ podSet }) => podSet);
  const topologies = empty.length === 0 ? [] : flavorsWithTopology(kueue.known, queue);
  const unplaceable = topologies.length > 0 && topologies.every(Boolean) ? empty : [];
  return { demands, uncovered: [...uncovered], refusals: refusals.filter((each) => each.length > 0), unplaceable };
}

function sizeTest(kueue: Kueue, queue: QuotaNode, { covered }: ResourceGroup): SizeTest {
  return (flavor, demands) => {
    const refusals: Refusal[] = [];
    for (const resource of covered) {
      const needed = totalOf(demands, resource);
      const most = needed > 0n ? ceilingOf(kueue, queue, flavor, resource) : undefined;
      if (most === undefined || needed <= most) continue;
      const asking = demands.filter((each) => totalOf([each], resource) > 0n);
      refusals.push({ flavor, shortfall: { resource, most, demands: asking } });
    }
    return refusals;
  };
}

function refusalsOf(kueue: Kueue, queue: QuotaNode, group: ResourceGroup, all: readonly Bundle[]): Refusal[] {
  const needsGroup = ({ perPod }: Demand): boolean => group.covered.some((name) => perPod.has(name));
  const bundles = all.filter((bundle) => bundle.some(needsGroup));
  const tooLarge = sizeTest(kueue, queue, group);
  const refusalsOn = (flavor: string, bundle: Bundle): Refusal[] => {
    const mismatches = bundle
      .filter(needsGroup)
      .map(({ podSet }) => flavorMismatch(kueue.known, queue, flavor, podSet));
    const mismatch = mismatches.find(Boolean);
    // With one flavor all pod sets share it, and the figure for the whole workload says more than one set's.
    const isWhole = group.flavors.length === 1 && bundle === bundles[0];
    return mismatch ? [{ flavor, mismatch }] : tooLarge(flavor, isWhole ? bundles.flat() : bundle);
  };
  const options: Option[] = [];
  for (const bundle of bundles) {
    const refusals = group.flavors.map((flavor) => refusalsOn(flavor, bundle));
    const flavors = group.flavors.filter((_, index) => refusals[index]?.length === 0);
    if (flavors.length === 0) return refusals.flat();
    options.push({ bundle, flavors });
  }
  if (options.length < 2 || canShareOut(options, tooLarge)) return [];
  const wanting = (flavor: string): Demand[] =>
    options.flatMap(({ bundle, flavors }) => (flavors.includes(flavor) ? bundle : []));
  return group.flavors.flatMap((flavor) => tooLarge(flavor, wanting(flavor)));
}

/** Whether each bundle can have one of its flavors, when those on the same flavor add up. */
function canShareOut(options: readonly Option[], tooLarge: SizeTest): boolean {
  let tries = 0;
  const place = (index: number, placed: ReadonlyMap<string, readonly Demand[]>): boolean => {
    const option = options[index];
    if (!option || index >= MOST_SHARED_OUT || ++tries > MOST_TRIES) return true;
    return option.flavors.some((flavor) => {
      const together = [...(placed.get(flavor) ?? []), ...option.bundle];
      return tooLarge(flavor, together).length === 0 && place(index + 1, new Map(placed).set(flavor, together));
    });
  };
  return place(0, new Map());
}
