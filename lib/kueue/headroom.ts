// What long-running workloads leave of a quota, whichever scheduler holds it, and how that is worded.
import { groupBy } from '../collections';
import type { Resource, View } from '../function';
import { numberAt, valueAt } from '../json';
import { minReplicasReader } from '../workloads/autoscalers';
import { describe } from '../kubernetes/identity';
import type { Quantity } from '../kubernetes/quantity';
import { listInWords, plural, spaced } from '../text';
import { showAmount } from './quota';

const MOST_TERMS = 4;

/** One resource, summed over some flavors. Volcano has no flavors. */
export interface Pool {
  readonly resource: string;
  readonly flavors: readonly string[];
}

/** Pods that hold a resource for good, on any of the flavors. */
export interface Claim extends Pool {
  readonly workload: Resource;
  readonly pods: number;
  readonly amount: Quantity;
}

export interface Balance extends Pool {
  /** Those that have nowhere to go but this pool. */
  readonly claims: readonly Claim[];
  readonly standing: Quantity;
  /** The most that they could get in an idle cluster. */
  readonly ceiling: Quantity;
  /** What more could start beside them and beside those of other queues. It is negative if they cannot all run. */
  readonly headroom: Quantity;
}

/** A queue or a cohort. */
export interface Account {
  readonly kind: string;
  readonly name: string;
  readonly resource: Resource | undefined;
  /** Those that its claims draw on, the narrowest first. */
  readonly pools: () => readonly Pool[];
  /** Undefined where nothing in the input limits the pool. */
  readonly balance: (pool: Pool) => Balance | undefined;
}

export function poolKey({ resource, flavors }: Pool): string {
  return flavors.reduce(spaced, resource);
}

export function balancesOf(account: Account): Balance[] {
  return account.pools().flatMap((pool) => account.balance(pool) ?? []);
}

/** Makes the function that gives how many replicas of a workload stay for good. */
export function standingReplicasReader({ known, base }: View): (workload: Resource) => number {
  const minReplicasOf = minReplicasReader(known);
  return (workload) => {
    // The cluster still has what this change deletes.
    if (workload.role === 'context' && base.get(workload, workload.name, workload.namespace)) return 0;
    const written = numberAt(valueAt(workload.object, 'spec', 'replicas') ?? 1) ?? 0;
    // An autoscaler leaves alone what is scaled to zero.
    const replicas = written === 0 ? 0 : (minReplicasOf(workload) ?? written);
    return Number.isSafeInteger(replicas) && replicas > 0 ? replicas : 0;
  };
}

/** Where a finding on an account goes: to its object if that is in git, else to the largest of its workloads that is. */
export function blamedFor(account: Account, { claims }: Balance): Resource | undefined {
  const candidates = [account.resource, ...largestFirst(claims).map(({ workload }) => workload)];
  return candidates.find((resource) => resource?.role === 'item');
}

/** `nvidia.com/gpu on a100 or h100` */
export function describePool({ resource, flavors }: Pool): string {
  return flavors.length === 0 ? resource : `${resource} on ${listInWords(flavors, 'or')}`;
}

/** `6 for Deployment serve/chat (3 pods x 2) + 5 for Deployment serve/embed (5 pods x 1)` */
export function describeClaims({ resource, claims }: Balance): string {
  const byWorkload = [...groupBy(largestFirst(claims), ({ workload }) => workload)];
  const terms = byWorkload.slice(0, MOST_TERMS).map(([workload, own]) => {
    const sums = own.map(
      ({ pods, amount }) => `${plural(pods, 'pod')} x ${showAmount(resource, amount / BigInt(pods))}`,
    );
    return `${showAmount(resource, totalClaimed(own))} for ${describe(workload)} (${sums.join(' + ')})`;
  });
  const rest = byWorkload.slice(MOST_TERMS);
  const others = `${showAmount(resource, totalClaimed(rest.flatMap(([, own]) => own)))} for ${rest.length} more`;
  return [...terms, ...(rest.length > 0 ? [others] : [])].join(' + ');
}

/** `2 free (6 standing of 8)`, or `3 short (11 standing of 8)` */
export function describeBalance(balance: Balance): string {
  const { resource, standing, ceiling, headroom } = balance;
  const show = (amount: Quantity): string => showAmount(resource, amount);
  const elsewhere = ceiling - standing - headroom;
  const sum = `${show(standing)} standing of ${show(ceiling)}${elsewhere > 0n ? `, ${show(elsewhere)} held by other queues` : ''}`;
  return `${describeHeadroom(balance)} (${sum})`;
}

export function describeHeadroom({ resource, headroom }: Balance): string {
  return headroom < 0n ? `${showAmount(resource, -headroom)} short` : `${showAmount(resource, headroom)} free`;
}

export function totalClaimed(claims: readonly Pick<Claim, 'amount'>[]): Quantity {
  return claims.reduce((sum, { amount }) => sum + amount, 0n);
}

function largestFirst(claims: readonly Claim[]): Claim[] {
  return claims.toSorted((a, b) => Number(b.amount - a.amount));
}
