// A parent must hold what its children hold together. What it leaves unset is zero, and root is exempt.
// Follows Volcano v1.15.1, pkg/webhooks/admission/queues/validate/validate_queue.go.
import { entryFor } from '../../lib/collections';
import type { Outcome } from '../../lib/function';
import { formatOf, formatQuantity, type Quantity } from '../../lib/kubernetes/quantity';
import { listInWords } from '../../lib/text';
import { type Amount, MAP_PATHS, scheduledValue, showWritten } from '../../lib/volcano/amounts';
import { type Queue, type QueueSet, ROOT } from '../../lib/volcano/queue-set';
import { RULES } from './rules';

type SummedMap = 'guarantee' | 'deserved';

interface Share {
  readonly child: Queue;
  readonly amount: Amount;
  readonly value: Quantity;
}

export function checkSums({ queues, children }: QueueSet, outcome: Outcome): void {
  for (const [name, below] of children) {
    const parent = queues.get(name);
    if (!parent || name === ROOT) continue;
    const others = below.filter((child) => child !== parent);
    for (const map of ['guarantee', 'deserved'] as const) {
      for (const [resource, shares] of sharesOf(others, map)) checkSum(parent, { map, resource, shares }, outcome);
    }
  }
}

function sharesOf(children: readonly Queue[], map: SummedMap): Map<string, Share[]> {
  const shares = new Map<string, Share[]>();
  for (const child of children) {
    for (const [resource, amount] of child.amounts[map]) {
      const value = scheduledValue(resource, amount);
      if (value !== undefined) entryFor(shares, resource, (): Share[] => []).push({ child, amount, value });
    }
  }
  return shares;
}

interface Demand {
  readonly map: SummedMap;
  readonly resource: string;
  readonly shares: readonly Share[];
}

function checkSum(parent: Queue, { map, resource, shares }: Demand, outcome: Outcome): void {
  const own = parent.amounts[map].get(resource);
  const limit = own ? scheduledValue(resource, own) : 0n;
  const sum = shares.reduce((total, { value }) => total + value, 0n);
  // The scheduler always has a figure for cpu and memory. Any other resource must be named, even for an amount of 0.
  const isUnnamed = !own && resource !== 'cpu' && resource !== 'memory';
  if (limit === undefined || (sum <= limit && !isUnnamed)) return;
  const askers = shares.filter(({ value }) => value > 0n || isUnnamed).map(({ child }) => child);
  const total = formatQuantity(sum, formatOf((own ?? shares[0]?.amount)?.written));
  const has = own ? `has only ${showWritten(own)}` : 'sets none, and so has none to share';
  const message =
    `The ${map} ${resource} of the children of ${parent.name} (${listInWords(askers.map(({ name }) => name))}) ` +
    `adds up to ${total}, but ${parent.name} ${has}. Give it at least ${total}, or take from the children.`;
  for (const { judged } of parent.judged ? [parent] : askers) {
    if (judged) outcome.report(RULES.childrenOverParent, judged, [...MAP_PATHS[map], resource], message);
  }
}
