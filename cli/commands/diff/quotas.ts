// Which quotas a change lowers: Kueue's, Volcano's and ResourceQuotas.
import { unique } from '../../../lib/collections';
import { entriesOf, type Json, listAt, mapAt, showValue, stringAt, valueAt } from '../../../lib/json';
import { CLUSTER_QUEUE, COHORT, VOLCANO_QUEUE } from '../../../lib/kubernetes/kinds';
import { type GroupKind, isKind } from '../../../lib/kubernetes/object';
import { parseQuantity } from '../../../lib/kubernetes/quantity';

interface Quota {
  /** The amounts, by what each is called in a sentence. */
  readonly read: (spec: Json | undefined) => ReadonlyMap<string, Json | undefined>;
  /** What an amount that is not listed means, if it can be compared. */
  readonly absent?: 'none' | 'unlimited';
}

function inMap(field: string, ...below: string[]): Quota['read'] {
  return (spec) =>
    new Map(entriesOf(mapAt(spec, field, ...below)).map(([name, amount]) => [`${field} of ${name}`, amount]));
}

function inFlavors(field: string): Quota['read'] {
  return (spec) => {
    const flavors = listAt(spec, 'resourceGroups').flatMap((group) => listAt(group, 'flavors'));
    return new Map(
      flavors.flatMap((flavor) =>
        listAt(flavor, 'resources').map((resource) => [
          `${field} of ${stringAt(resource, 'name') ?? ''} on flavor ${stringAt(flavor, 'name') ?? ''}`,
          valueAt(resource, field) ?? 'unlimited',
        ]),
      ),
    );
  };
}

function quotasOf(kind: GroupKind): Quota[] {
  if (isKind(kind, CLUSTER_QUEUE) || isKind(kind, COHORT)) {
    return [{ read: inFlavors('nominalQuota'), absent: 'none' }, { read: inFlavors('borrowingLimit') }];
  }
  if (isKind(kind, VOLCANO_QUEUE)) {
    return [
      { read: inMap('capability'), absent: 'unlimited' },
      { read: inMap('deserved'), absent: 'none' },
      { read: inMap('guarantee', 'resource'), absent: 'none' },
    ];
  }
  return isKind(kind, { group: '', kind: 'ResourceQuota' }) ? [{ read: inMap('hard'), absent: 'unlimited' }] : [];
}

/** `before` and `after` are the two copies of an object's `spec`. */
export function loweredQuotas(kind: GroupKind, before: Json | undefined, after: Json | undefined): string[] {
  const shown = (amount: Json | undefined): string => stringAt(amount) ?? showValue(amount);
  return quotasOf(kind).flatMap(({ read, absent }) => {
    const old = read(before);
    const now = read(after);
    return unique([...old.keys(), ...now.keys()]).flatMap((name) => {
      const from = old.get(name) ?? absent;
      const to = now.get(name) ?? absent;
      return sizeOf(to) < sizeOf(from) ? [`${name} falls from ${shown(from)} to ${shown(to)}`] : [];
    });
  });
}

/** NaN, which is neither more nor less than anything, for what is no amount. */
function sizeOf(amount: Json | undefined): bigint | number {
  return amount === 'unlimited' ? Infinity : amount === 'none' ? 0 : (parseQuantity(amount) ?? NaN);
}
