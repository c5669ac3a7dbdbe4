// A workload's demand against what its ClusterQueue can get, with the rest of the cluster idle.
// Follows Kueue v0.20.0-devel, pkg/scheduler/flavorassigner/flavorassigner.go.
import { flatMapped, groupBy, unique } from '../collections';
import { listAt, mapAt } from '../json';
import { isExtendedResource } from '../kubernetes/names';
import { annotationOf } from '../kubernetes/object';
import { type Quantity, UNIT } from '../kubernetes/quantity';
import { holdsUnknown, isUnknownAt } from '../kubernetes/unknown';
import type { PodSet } from '../workloads/descriptor';
import { possibleAliases } from './devices';
import { flavorMismatch, flavorsWithTopology, hasTopology, type Mismatch, topologyKeyOf } from './flavor-match';
import { POD_SET_GROUP } from './keys';
import type { Kueue } from './queueing';
import { type QuotaNode, type ResourceGroup, slotKey } from './quota';
import type { Requests } from './requests';
import type { Workload } from './workloads';

/** Sharing out pod sets among flavors is bin packing. Past this many tries, or pod sets, the workload is taken to fit. */
const MOST_TRIES = 10_000;
const MOST_SHARED_OUT = 64;

const UNPLACED = { unplaceable: [], torn: [] };

export interface Demand {
  readonly podSet: PodSet;
  /** What one pod is charged. */
  readonly perPod: Requests;
  /** What it asks of its node, where that is told apart. */
  readonly requested?: Requests;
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
  /** For each resource group and each pod set that needs it, how every flavor would do. */
  readonly choices: readonly Choice[];
  /** For each resource group that it needs and cannot have, why not, flavor by flavor. */
  readonly refusals: readonly (readonly Refusal[])[];
  /** Pod sets that request nothing, and so get no flavor, in a queue that places every pod by its flavor's Topology. */
  readonly unplaceable: readonly PodSet[];
  /** Pod sets that can have only flavors with a Topology in several groups. Kueue places a pod set by one. */
  readonly torn: readonly { readonly podSet: PodSet; readonly flavors: readonly string[] }[];
}

/** A bundle, and the flavors of a group that it could have if it were alone. */
export interface Choice {
  readonly group: ResourceGroup;
  readonly bundle: Bundle;
  readonly flavors: readonly string[];
  /** Why it cannot have each of the others. */
  readonly refusals: readonly Refusal[];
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
 * with no object has its peers elsewhere, so only its borrowing limit bounds it. So it is where a peer's quota is unknown.
 */
export function ceilingOf({ tree }: Kueue, queue: QuotaNode, flavor: string, resource: string): Quantity | undefined {
  const slot = slotKey(flavor, resource);
  const quota = queue.quotas.get(slot);
  if (!quota) return undefined;
  const hasAllPeers = !queue.parent || queue.parent.resource !== undefined || queue.parent.children.length > 1;
  if (hasAllPeers && !queue.mayBorrowUnknown) return tree.most(queue, slot);
  return quota.borrowingLimit === undefined ? undefined : quota.nominal + quota.borrowingLimit;
}

export function demandsOf(kueue: Kueue, workload: Workload): Demand[] {
  return allDemandsOf(kueue, workload, undefined).filter(({ podSet }) => podSet.needed > 0);
}

/** A pod set with no pods costs nothing, but must have its flavors like any other. */
function allDemandsOf(kueue: Kueue, { resource, podSets }: Workload, queue: QuotaNode | undefined): Demand[] {
  const countsPods = queue?.groups.some(({ covered }) => covered.includes('pods'));
  return (kueue.config.chargesUnknown ? [] : podSets).map((podSet) => {
    const { requested, charged } = kueue.costOf(resource, mapAt(podSet.template, 'spec'));
    return { podSet, requested, perPod: countsPods ? new Map(charged).set('pods', UNIT) : charged };
  });
}

export function fitOf(kueue: Kueue, workload: Workload, queue: QuotaNode): Fit {
  const all = allDemandsOf(kueue, workload, queue);
  const demands = all.filter(({ podSet }) => podSet.needed > 0);
  const bundles = bundlesOf(all);
  const byGroup = queue.groups.map((group) => choicesIn(kueue, queue, group, bundles));
  const choices = flatMapped(byGroup, (each) => each);
  const refusals = byGroup.map((each) => refusalsOf(kueue, queue, each)).filter((each) => each.length > 0);
  const uncovered = uncoveredBy(kueue, queue, demands);
  const isPlaced = kueue.config.isOn('TopologyAwareScheduling') && uncovered.length === 0;
  const { unplaceable, torn } = placementOf(kueue, queue, isPlaced ? demands : [], choices);
  return { demands, uncovered, choices, refusals, unplaceable, torn };
}

function bundlesOf(demands: readonly Demand[]): Bundle[] {
  if (demands.length === 1) return [demands];
  return [...groupBy(demands, (each) => annotationOf(each.podSet.template, POD_SET_GROUP) ?? each).values()];
}

function uncoveredBy({ known, config }: Kueue, queue: QuotaNode, demands: readonly Demand[]): string[] {
  const covered = flatMapped(queue.groups, (group) => group.covered);
  const others = flatMapped(demands, ({ perPod }) => [...perPod.keys()]).filter((name) => !covered.includes(name));
  if (others.length === 0) return others;
  const uncovered = unique(others).filter((name) => totalOf(demands, name) > 0n);
  if (uncovered.length === 0 || config.ignoresUndeclared || mayCoverMore(queue)) return [];
  const mayBeDevices = possibleAliases(known, config).some((name) => covered.includes(name));
  const mayBeAliased = (name: string): boolean =>
    mayBeDevices && isExtendedResource(name) && demands.some(({ requested }) => requested?.has(name));
  return uncovered.filter((name) => !holdsUnknown(name) && !mayBeAliased(name));
}

function mayCoverMore({ resource, groups }: QuotaNode): boolean {
  const written = resource?.object ?? {};
  const path = ['spec', 'resourceGroups'];
  return (
    holdsUnknown(groups.map(({ covered }) => covered)) ||
    isUnknownAt(written, path) ||
    listAt(written, ...path).some((_, index) => isUnknownAt(written, [...path, index, 'coveredResources']))
  );
}

function placementOf(
  { known }: Kueue,
  queue: QuotaNode,
  demands: readonly Demand[],
  choices: readonly Choice[],
): Pick<Fit, 'unplaceable' | 'torn'> {
  const topologies = flavorsWithTopology(known, queue);
  const isImplied = topologies.length > 0 && topologies.every(Boolean);
  const placed = demands.filter(({ podSet }) => isImplied || topologyKeyOf(podSet) !== undefined);
  if (placed.length === 0) return UNPLACED;
  const unplaceable = placed.filter(
    ({ perPod, podSet }) => perPod.size === 0 && !annotationOf(podSet.template, POD_SET_GROUP),
  );
  const torn = flatMapped(placed, (demand) => {
    const bound = choices.filter(
      ({ group, bundle, flavors }) =>
        bundle.includes(demand) &&
        needs(demand, group) &&
        flavors.length > 0 &&
        flavors.every((each) => hasTopology(known, each)),
    );
    return bound.length > 1 ? [{ podSet: demand.podSet, flavors: bound.flatMap(({ flavors }) => flavors) }] : [];
  });
  return { unplaceable: unplaceable.map(({ podSet }) => podSet), torn };
}

function needs({ perPod }: Demand, { covered }: ResourceGroup): boolean {
  return covered.some((name) => perPod.has(name));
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

function choicesIn(kueue: Kueue, queue: QuotaNode, group: ResourceGroup, bundles: readonly Bundle[]): Choice[] {
  const tooLarge = sizeTest(kueue, queue, group);
  const refusalsOn = (flavor: string, bundle: Bundle): Refusal[] => {
    const mismatches = bundle.map(({ podSet, requested }) => {
      const forNodes = group.covered.some((name) => requested?.has(name));
      return flavorMismatch(kueue, queue, flavor, { podSet, forNodes });
    });
    const mismatch = mismatches.find(Boolean);
    return mismatch ? [{ flavor, mismatch }] : tooLarge(flavor, bundle);
  };
  return bundles
    .filter((bundle) => bundle.some((demand) => needs(demand, group)))
    .map((bundle) => {
      const refusals = flatMapped(group.flavors, (flavor) => refusalsOn(flavor, bundle));
      const flavors = group.flavors.filter((flavor) => !refusals.some((each) => each.flavor === flavor));
      return { group, bundle, flavors, refusals };
    });
}

/** Why the bundles that need one group cannot all have a flavor of it. */
function refusalsOf(kueue: Kueue, queue: QuotaNode, choices: readonly Choice[]): readonly Refusal[] {
  const [first] = choices;
  if (!first) return [];
  if (choices.length === 1) return first.flavors.length === 0 ? first.refusals : [];
  const { flavors: all } = first.group;
  const tooLarge = sizeTest(kueue, queue, first.group);
  // With one flavor all pod sets share it, and the figure for the whole workload says more than one set's.
  const isShared = all.length === 1 && !first.refusals.some((refusal) => 'mismatch' in refusal);
  const whole = isShared
    ? tooLarge(
        all[0] ?? '',
        flatMapped(choices, ({ bundle }) => bundle),
      )
    : [];
  if (whole.length > 0) return whole;
  const stuck = choices.find(({ flavors }) => flavors.length === 0);
  if (stuck) return stuck.refusals;
  if (canShareOut(choices, tooLarge)) return [];
  const wanting = (flavor: string): Demand[] =>
    choices.flatMap(({ bundle, flavors }) => (flavors.includes(flavor) ? bundle : []));
  return all.flatMap((flavor) => tooLarge(flavor, wanting(flavor)));
}

/** Whether each bundle can have one of its flavors, when those on the same flavor add up. */
function canShareOut(options: readonly Choice[], tooLarge: SizeTest): boolean {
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
