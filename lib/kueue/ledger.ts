// Claims on ClusterQueues, summed up the tree of cohorts.
//
// Which flavor a pod gets is not known, so the sums are over sets of flavors, and count only the claims that can use
// no flavor outside the set. However those are placed, a node is charged at least its sum, and can get at most the sum
// of its ceilings. So a negative headroom is certain. With one flavor the sums are exact.
import { entryFor, flatMapped, groupBy, unique } from '../collections';
import { CLUSTER_QUEUE } from '../kubernetes/kinds';
import type { Quantity } from '../kubernetes/quantity';
import { compareText } from '../text';
import { ceilingOf } from './fit';
import { type Account, type Balance, type Claim, type Pool, poolKey, totalClaimed } from './headroom';
import type { Kueue } from './queueing';
import { kept, type QuotaNode, slotKey } from './quota';

/** Overlapping sets of flavors have exponentially many unions. To try fewer only misses a warning. */
const MOST_UNIONS = 64;

export interface QueueClaim extends Claim {
  readonly queue: QuotaNode;
}

interface Load {
  readonly claims: Claim[];
  /** The part of them that counts against this node: not what its members hold in quota that they never lend. */
  charged: Quantity;
  /** What the node never lends. */
  readonly kept: Quantity;
}

export class Ledger {
  /** The claims of each node and of all under it. */
  private readonly below = new Map<QuotaNode, QueueClaim[]>();
  private readonly byFirstSlot: ReadonlyMap<string, readonly QueueClaim[]>;
  private readonly loads = new Map<string, ReadonlyMap<QuotaNode, Load>>();

  /** Each claim is on a rooted queue, and has its flavors in order. */
  constructor(
    private readonly kueue: Kueue,
    claims: readonly QueueClaim[],
  ) {
    this.byFirstSlot = groupBy(claims, ({ flavors, resource }) => slotKey(flavors[0] ?? '', resource));
    for (const claim of claims) {
      for (const node of lineageOf(claim.queue)) entryFor(this.below, node, (): QueueClaim[] => []).push(claim);
    }
  }

  /** Those that have a claim in or under them. */
  nodes(): QuotaNode[] {
    return [...this.below.keys()];
  }

  accountOf(node: QuotaNode): Account {
    const { kind, name, resource } = node;
    return {
      kind,
      name,
      resource,
      pools: () => poolsOf(this.below.get(node) ?? []),
      balance: (pool) => this.balance(node, pool),
    };
  }

  heldBy(node: QuotaNode, pool: Pool): Quantity {
    return totalClaimed(this.loadsOf(pool).get(node)?.claims ?? []);
  }

  private loadsOf(pool: Pool): ReadonlyMap<QuotaNode, Load> {
    return entryFor(this.loads, poolKey(pool), () => this.sumUp(pool));
  }

  private balance(node: QuotaNode, pool: Pool): Balance | undefined {
    const loads = this.loadsOf(pool);
    const most = this.ceiling(node, pool);
    if (most === undefined) return undefined;
    const { claims = [], charged = 0n } = loads.get(node) ?? {};
    const standing = totalClaimed(claims);
    let headroom: Quantity | undefined;
    for (const each of lineageOf(node).reverse()) {
      const used = loads.get(each)?.charged ?? 0n;
      const limit = this.ceiling(each, pool);
      const own = limit === undefined ? undefined : limit - used;
      const shared =
        headroom === undefined ? undefined : atLeastZero(keptOf(each, pool) - used) + atLeastZero(headroom);
      headroom = shared === undefined || (own !== undefined && own < shared) ? own : shared;
    }
    return { ...pool, claims, standing, ceiling: most + standing - charged, headroom: headroom ?? 0n };
  }

  private ceiling(node: QuotaNode, { resource, flavors }: Pool): Quantity | undefined {
    const { tree } = this.kueue;
    const isQueue = node.kind === CLUSTER_QUEUE.kind;
    if (!node.rooted || (!isQueue && hasUnknownQuota(node))) return undefined;
    let total = 0n;
    for (const flavor of flavors) {
      const slot = slotKey(flavor, resource);
      if (isQueue && !node.groups.some((group) => group.flavors.includes(flavor) && group.covered.includes(resource))) {
        continue;
      }
      const most = isQueue ? ceilingOf(this.kueue, node, flavor, resource) : tree.most(node, slot);
      if (most === undefined) return undefined;
      total += most;
    }
    return total;
  }

  private sumUp(pool: Pool): Map<QuotaNode, Load> {
    const confined = flatMapped(
      pool.flavors,
      (flavor) => this.byFirstSlot.get(slotKey(flavor, pool.resource)) ?? [],
    ).filter(({ flavors }) => flavors.every((flavor) => pool.flavors.includes(flavor)));
    const loads = new Map<QuotaNode, Load>();
    for (const claim of confined) {
      let rising = claim.amount;
      for (const node of lineageOf(claim.queue)) {
        const load = entryFor(loads, node, (): Load => ({ claims: [], charged: 0n, kept: keptOf(node, pool) }));
        const unused = atLeastZero(load.kept - load.charged);
        load.claims.push(claim);
        load.charged += rising;
        rising = atLeastZero(rising - unused);
      }
    }
    return loads;
  }
}

/** The node, and then its ancestors. It must be rooted. */
export function lineageOf(start: QuotaNode): QuotaNode[] {
  const lineage = [];
  for (let node: QuotaNode | undefined = start; node; node = node.parent) lineage.push(node);
  return lineage;
}

/** As `ceilingOf` has it, a cohort with no object and only one queue has its other members elsewhere. */
function hasUnknownQuota({ resource, children, mayBorrowUnknown }: QuotaNode): boolean {
  return mayBorrowUnknown || (!resource && children.length === 1 && children[0]?.kind === CLUSTER_QUEUE.kind);
}

function atLeastZero(amount: Quantity): Quantity {
  return amount > 0n ? amount : 0n;
}

function keptOf(node: QuotaNode, { resource, flavors }: Pool): Quantity {
  return flavors.reduce((sum, flavor) => sum + kept(node, slotKey(flavor, resource)), 0n);
}

/** The claims' own sets of flavors, and the unions of those that overlap. Sets that are apart say no more together. */
function poolsOf(claims: readonly Claim[]): Pool[] {
  const pools = new Map<string, Pool>();
  for (const { resource, flavors } of claims) pools.set(poolKey({ resource, flavors }), { resource, flavors });
  const wide = [...pools.values()].filter(({ flavors }) => flavors.length > 1);
  const most = pools.size + MOST_UNIONS;
  for (const { resource, flavors } of pools.values()) {
    for (const other of flavors.length > 1 && pools.size < most ? wide : []) {
      if (other.resource !== resource || !other.flavors.some((flavor) => flavors.includes(flavor))) continue;
      const union = { resource, flavors: unique([...flavors, ...other.flavors]).sort(compareText) };
      pools.set(poolKey(union), union);
    }
  }
  return [...pools.values()].sort((a, b) => a.flavors.length - b.flavors.length || compareText(poolKey(a), poolKey(b)));
}
