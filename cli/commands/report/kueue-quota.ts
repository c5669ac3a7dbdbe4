import { stringAt } from '../../../lib/json';
import type { Quantity } from '../../../lib/kubernetes/quantity';
import { ceilingOf } from '../../../lib/kueue/fit';
import type { Kueue } from '../../../lib/kueue/queueing';
import { cohortCycles, type QuotaNode, showAmount, type Slot } from '../../../lib/kueue/quota';
import { plural } from '../../../lib/text';
import { type Badge, bar, type Meter, panelsOf, type Row, type Section, treeRows } from './row';

export function kueueSection(kueue: Kueue): Section {
  const { roots, cohorts, clusterQueues } = kueue.tree;
  const slots = new Map([...cohorts.values(), ...clusterQueues.values()].flatMap(({ quotas }) => [...quotas]));
  const tops = [...roots, ...cohortCycles(kueue.tree).flatMap((ring) => ring.slice(0, 1))];
  const scales = largestTotals(tops);
  const rowOf = (node: QuotaNode): Row => {
    const isCohort = cohorts.get(node.name) === node;
    const meters = [...node.subtree.keys()].flatMap((key) => {
      const slot = slots.get(key);
      return slot
        ? [(isCohort ? cohortMeter : queueMeter)(kueue, node, { ...slot, key, scale: scales.get(slot.resource) ?? 0n })]
        : [];
    });
    const members = isCohort && plural(node.children.length, 'member');
    const caption = [node.kind, members, node.resource?.role === 'context' && 'in the cluster only']
      .filter(Boolean)
      .join(' · ');
    return { title: node.name, caption, badge: badgeOf(node), panels: panelsOf(meters) };
  };
  return {
    id: 'kueue',
    title: 'Kueue quota',
    about: 'For each flavor and resource. A full bar is all that the largest tree holds.',
    legend: [
      { shade: 'strong', text: 'own quota' },
      { shade: 'medium', text: 'lent by members' },
      { shade: 'light', text: 'can borrow' },
    ],
    rows: treeRows(tops, ({ children }) => children, rowOf),
  };
}

interface ScaledSlot extends Slot {
  readonly key: string;
  readonly scale: Quantity;
}

/** For each resource, the most of one flavor that any tree holds. */
function largestTotals(tops: readonly QuotaNode[]): Map<string, Quantity> {
  const largest = new Map<string, Quantity>();
  for (const top of tops) {
    const nodes = new Set([top]);
    const totals = new Map<string, Quantity>();
    for (const { children } of nodes) for (const child of children) nodes.add(child);
    for (const [key, { resource, nominal }] of [...nodes].flatMap(({ quotas }) => [...quotas])) {
      const total = (totals.get(key) ?? 0n) + nominal;
      totals.set(key, total);
      if (total > (largest.get(resource) ?? 0n)) largest.set(resource, total);
    }
  }
  return largest;
}

function badgeOf({ rooted, resource }: QuotaNode): Badge | undefined {
  if (!rooted) return { text: 'cycle of cohorts', tone: 'warning' };
  const stop = stringAt(resource?.object, 'spec', 'stopPolicy') ?? 'None';
  return stop === 'None' ? undefined : { text: stop, tone: 'plain' };
}

function queueMeter(kueue: Kueue, queue: QuotaNode, { flavor, resource, key, scale }: ScaledSlot): Meter {
  const own = queue.subtree.get(key) ?? 0n;
  const most = queue.rooted ? ceilingOf(kueue, queue, flavor, resource) : own;
  const borrowed = most !== undefined && most > own ? `, up to ${showAmount(resource, most)}` : '';
  const reach = most === undefined ? ', more from peers not in the input' : borrowed;
  const bars = [...bar('light', most ?? own, scale), ...bar('strong', own, scale)];
  return { resource, flavor, figure: showAmount(resource, own) + reach, bars };
}

function cohortMeter({ tree }: Kueue, cohort: QuotaNode, { flavor, resource, key, scale }: ScaledSlot): Meter {
  const own = cohort.quotas.get(key)?.nominal ?? 0n;
  const pool = cohort.subtree.get(key) ?? 0n;
  const bars = [
    ...bar('light', tree.most(cohort, key), scale),
    ...bar('medium', pool, scale),
    ...bar('strong', own, scale),
  ];
  return { resource, flavor, figure: `${showAmount(resource, pool)} shared`, bars };
}
