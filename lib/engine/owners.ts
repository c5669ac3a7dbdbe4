// A consumed source never reaches the cluster, and the garbage collector deletes an object whose owners are all gone.
import { CONSUMED_UID, Outcome, type Resource } from '../function';
import { type Json, listAt, stringAt, withValue } from '../json';
import { parseApiVersion } from '../kubernetes/object';
import { SKIP } from './annotations';
import { type Contribution, contributionOf } from './contribution';
import type { Intake } from './intake';
import { ENGINE_RULES } from './rules';
import { Snapshot } from './snapshot';

const PATH = ['metadata', 'ownerReferences'];

/** The edits that take references to consumed sources off the settled objects. */
export function withoutConsumedOwners(intake: Intake, contributions: readonly Contribution[]): Contribution {
  const changes = contributions.flatMap(({ kinds }) => [...kinds.values()]);
  const products = changes.flatMap((each) => each.products);
  const consumed = new Set(changes.flatMap((each) => each.consumed.map(({ key }) => key)));
  for (const { resource, cause } of products) if (cause.consumed) consumed.add(resource.key);
  const outcome = new Outcome();
  if (consumed.size === 0) return contributionOf('', outcome, intake.identities);
  const isGone = (reference: Json, { namespace }: Resource): boolean => {
    const text = (key: string): string => stringAt(reference, key) ?? '';
    const kind = { group: parseApiVersion(text('apiVersion')).group, kind: text('kind') };
    return text('uid') === CONSUMED_UID || consumed.has(intake.identities.keyOf(kind, text('name'), namespace));
  };
  const { items } = new Snapshot(intake, contributions);
  const written = intake.received.filter((each) => !each.dropped && isOwned(each));
  for (const each of [...written, ...products.filter(isOwned)]) {
    const { resource: found } = each;
    const resource = found.name === '' ? found : items.get(found, found.name, found.namespace);
    // Only what the user wrote is theirs to leave alone.
    if (resource) leaveOut('cause' in each ? { ...resource, skip: false } : resource, isGone, outcome);
  }
  return contributionOf('', outcome, intake.identities);
}

function isOwned({ resource: { role, local, object } }: { readonly resource: Resource }): boolean {
  return role === 'item' && !local && listAt(object.metadata.ownerReferences).length > 0;
}

function leaveOut(
  resource: Resource,
  isGone: (reference: Json, resource: Resource) => boolean,
  outcome: Outcome,
): void {
  const references = listAt(resource.object, ...PATH);
  const kept = references.filter((reference) => !isGone(reference, resource));
  references.forEach((reference, index) => {
    if (kept.includes(reference)) return;
    const owner = `Its owner, ${stringAt(reference, 'kind') ?? ''} ${stringAt(reference, 'name') ?? ''}, is expanded and never applied`;
    const [rule, message] = resource.skip
      ? [
          ENGINE_RULES.ownerMissing,
          `${owner}, so the garbage collector will delete this. Remove the reference, or give the owner ${SKIP} too.`,
        ]
      : [ENGINE_RULES.ownerLeftOut, `${owner}. The reference is left out, or the garbage collector would delete this.`];
    outcome.report(rule, resource, [...PATH, index], message);
  });
  if (kept.length < references.length) {
    outcome.edit(resource, (object) => withValue(object, PATH, kept.length > 0 ? kept : undefined));
  }
}
