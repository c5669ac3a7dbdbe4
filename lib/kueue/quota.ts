// The quota of ClusterQueues and Cohorts, and how much of it each can ever get.
// Follows Kueue v0.20.0-devel, pkg/cache/scheduler/resource_node.go.
import { entryFor } from '../collections';
import type { Lookup, Resource } from '../function';
import { cyclesAmong } from '../graph';
import { type Json, listAt, stringAt, valueAt } from '../json';
import { CLUSTER_QUEUE, COHORT } from '../kubernetes/kinds';
import { formatQuantity, MILLI, parseQuantity, type Quantity, roundUp, UNIT } from '../kubernetes/quantity';
import { holdsUnknown } from '../kubernetes/unknown';
import { interned, spaced } from '../text';

export interface Quota {
  readonly nominal: Quantity;
  readonly borrowingLimit: Quantity | undefined;
  readonly lendingLimit: Quantity | undefined;
}

export interface ResourceGroup {
  readonly covered: readonly string[];
  readonly flavors: readonly string[];
}

/** One resource of one flavor: what quota is held and lent in. */
export interface Slot {
  readonly flavor: string;
  readonly resource: string;
}

/** A ClusterQueue or a Cohort. */
export interface QuotaNode {
  readonly kind: string;
  readonly name: string;
  /** A cohort that is only named exists all the same, and has no object. */
  readonly resource: Resource | undefined;
  readonly parent: QuotaNode | undefined;
  readonly children: readonly QuotaNode[];
  readonly groups: readonly ResourceGroup[];
  /** Its own quota, by `slotKey`. */
  readonly quotas: ReadonlyMap<string, Quota & Slot>;
  /** Its own quota and all that its children lend, by `slotKey`. */
  readonly subtree: ReadonlyMap<string, Quantity>;
  /** False in and under a cycle of cohorts, where nothing is admitted. */
  readonly rooted: boolean;
  /** Some quota that it may borrow is not in git, so `most` may be too low. */
  readonly mayBorrowUnknown: boolean;
}

export interface QuotaTree {
  readonly roots: readonly QuotaNode[];
  readonly clusterQueues: ReadonlyMap<string, QuotaNode>;
  readonly cohorts: ReadonlyMap<string, QuotaNode>;
  /** The most that a rooted node can hold at once, with the rest of the cluster idle. */
  most(node: QuotaNode, slot: string): Quantity;
}

interface Draft extends QuotaNode {
  parent: Draft | undefined;
  readonly children: Draft[];
  readonly subtree: Map<string, Quantity>;
  /** What `most` has worked out so far. */
  readonly reach: Map<string, Quantity>;
  rooted: boolean;
  mayBorrowUnknown: boolean;
}

export function slotKey(flavor: string, resource: string): string {
  return spaced(flavor, resource);
}

/** Kueue counts CPU in thousandths and all else in whole units. */
export function counted(resource: string, amount: Quantity): Quantity {
  return roundUp(amount, resource === 'cpu' ? MILLI : UNIT);
}

/** An amount as people write it: `4500m` as `4.5`, and bytes with whichever suffix is shorter. */
export function showAmount(resource: string, amount: Quantity): string {
  if (amount % UNIT !== 0n) return String(Number(amount / MILLI) / 1000);
  if (!/memory|storage|hugepages/.test(resource)) return String(amount / UNIT);
  const binary = formatQuantity(amount, 'binary');
  const decimal = formatQuantity(amount);
  return binary.length <= decimal.length + 1 ? binary : decimal;
}

/** The field of `spec` that names the parent of a ClusterQueue or Cohort. */
export function parentField({ kind, version }: Resource): string {
  if (kind === COHORT.kind) return 'parentName';
  return version === 'v1beta1' ? 'cohort' : 'cohortName';
}

export function resourceGroupsOf(object: Json | undefined): ResourceGroup[] {
  return listAt(object, 'spec', 'resourceGroups').map((group) => ({
    covered: listAt(group, 'coveredResources')
      .flatMap((name) => stringAt(name) ?? [])
      .map(interned),
    flavors: listAt(group, 'flavors')
      .flatMap((flavor) => stringAt(flavor, 'name') ?? [])
      .map(interned),
  }));
}

function quotasOf(object: Json | undefined): Map<string, Quota & Slot> {
  const quotas = new Map<string, Quota & Slot>();
  for (const entry of listAt(object, 'spec', 'resourceGroups').flatMap((group) => listAt(group, 'flavors'))) {
    const flavor = stringAt(entry, 'name') ?? '';
    for (const quota of listAt(entry, 'resources')) {
      const resource = stringAt(quota, 'name') ?? '';
      const amount = (field: string): Quantity | undefined => {
        const value = parseQuantity(valueAt(quota, field));
        return value === undefined ? undefined : counted(resource, value);
      };
      const nominal = amount('nominalQuota');
      if (nominal === undefined) continue;
      const limits = { borrowingLimit: amount('borrowingLimit'), lendingLimit: amount('lendingLimit') };
      quotas.set(slotKey(flavor, resource), { flavor, resource, nominal, ...limits });
    }
  }
  return quotas;
}

function draft(kind: string, name: string, resource?: Resource): Draft {
  const quotas = quotasOf(resource?.object);
  const subtree = new Map([...quotas].map(([slot, quota]) => [slot, quota.nominal]));
  const groups = resourceGroupsOf(resource?.object);
  return {
    kind,
    name,
    resource,
    groups,
    quotas,
    subtree,
    parent: undefined,
    children: [],
    reach: new Map(),
    rooted: false,
    mayBorrowUnknown: false,
  };
}

export function quotaTree(known: Lookup): QuotaTree {
  const byName = (resources: readonly Resource[]): Map<string, Draft> =>
    new Map(resources.map((resource) => [resource.name, draft(resource.kind, resource.name, resource)]));
  const cohorts = byName(known.list(COHORT));
  const clusterQueues = byName(known.list(CLUSTER_QUEUE));
  for (const node of [...cohorts.values(), ...clusterQueues.values()]) {
    const name = node.resource && stringAt(node.resource.object, 'spec', parentField(node.resource));
    if (!name) continue;
    node.parent = entryFor(cohorts, name, () => draft(COHORT.kind, name));
    node.parent.children.push(node);
  }
  const roots = [...cohorts.values(), ...clusterQueues.values()].filter((node) => !node.parent);
  const topDown = [...roots];
  for (const node of topDown) for (const child of node.children) topDown.push(child);
  markUnknown(topDown);
  for (const node of topDown.reverse()) lendToParent(node);
  return { roots, clusterQueues, cohorts, most: (node, slot) => most(node as Draft, slot) };
}

function markUnknown(topDown: readonly Draft[]): void {
  // A queue whose cohort is not known may lend to any.
  const isAnywhere = topDown.some(({ name }) => holdsUnknown(name));
  for (const node of [...topDown].reverse()) {
    if (node.parent || node.children.length > 0) {
      node.mayBorrowUnknown ||= isAnywhere || holdsUnknown(listAt(node.resource?.object, 'spec', 'resourceGroups'));
    }
    if (node.parent && node.mayBorrowUnknown) node.parent.mayBorrowUnknown = true;
  }
  for (const node of topDown) if (node.parent?.mayBorrowUnknown) node.mayBorrowUnknown = true;
}

function lendToParent(node: Draft): void {
  node.rooted = true;
  const pool = node.parent?.subtree;
  if (!pool) return;
  for (const [slot, amount] of node.subtree) pool.set(slot, (pool.get(slot) ?? 0n) + amount - kept(node, slot));
}

/** What a node never lends. */
export function kept(node: QuotaNode, slot: string): Quantity {
  const limit = node.quotas.get(slot)?.lendingLimit;
  const subtree = node.subtree.get(slot) ?? 0n;
  return limit === undefined || limit > subtree ? 0n : subtree - limit;
}

function most(start: Draft, slot: string): Quantity {
  const known = start.reach.get(slot);
  if (known !== undefined) return known;
  const pending: Draft[] = [];
  let above: Draft | undefined = start;
  for (; above?.rooted && !above.reach.has(slot); above = above.parent) pending.push(above);
  let reach = above?.reach.get(slot) ?? 0n;
  for (const node of pending.reverse()) {
    const subtree = node.subtree.get(slot) ?? 0n;
    const limit = node.quotas.get(slot)?.borrowingLimit;
    reach = node.parent ? kept(node, slot) + reach : subtree;
    if (limit !== undefined && reach > subtree + limit) reach = subtree + limit;
    node.reach.set(slot, reach);
  }
  return reach;
}

/** Each ring of cohorts that are their own ancestors, from a member to its parent. */
export function cohortCycles({ cohorts }: QuotaTree): QuotaNode[][] {
  return cyclesAmong(cohorts.values(), ({ parent }) => parent);
}
