// How one object differs from its earlier copy, field by field. No Secret's value leaves this file.
import { type FieldPath, formatPath } from '../../../lib/field-path';
import { isEqual, isList, isMap, type Json, type JsonMap, showValue, stringAt, valueAt } from '../../../lib/json';
import { differingPaths } from '../../../lib/json-patch';
import { endsInSecretKey, HIDDEN, type Secrecy, secrecyAt, withoutSecrets } from '../../../lib/kubernetes/secrets';
import { keyOfList, movedItems, pairByContent, pairByKey, survivors } from './list-matching';

export interface FieldChange extends JsonMap {
  readonly action: 'added' | 'removed' | 'changed' | 'reordered';
  /** An item of a list goes by its key if it has one: `spec.containers[name=web].image`. */
  readonly path: string;
  /** For `reordered`, the items: their keys, their values, or else their earlier indexes. */
  readonly before?: Json;
  readonly after?: Json;
}

/** One field on both sides. */
interface FieldPair {
  readonly path: string;
  readonly name: string;
  readonly before: Json | undefined;
  readonly after: Json | undefined;
  readonly secrecy: Secrecy;
}

export function fieldChanges(before: JsonMap, after: JsonMap): FieldChange[] {
  return changesIn({ path: '', name: '', before, after, secrecy: 'open' });
}

function changesIn(field: FieldPair): FieldChange[] {
  const { path, before, after, secrecy } = field;
  if (isEqual(before, after)) return [];
  if (isMap(before) && isMap(after)) {
    return differingPaths(before, after).flatMap((steps) => changesIn(child(field, steps)));
  }
  if (isList(before) && isList(after) && secrecy === 'open') return listChanges(field, before, after);
  const action = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  const shown = (value?: Json): Json | undefined => (value === undefined ? value : withoutSecrets(value, secrecy));
  return [{ action, path, before: shown(before), after: shown(after) }];
}

function child({ path, before, after, secrecy }: FieldPair, steps: FieldPath): FieldPair {
  const hidesKey = [before, after].some((copy) => endsInSecretKey(copy, steps, secrecy));
  const rest = formatPath(hidesKey ? steps.with(-1, HIDDEN) : steps);
  return {
    path: path === '' || rest.startsWith('[') ? path + rest : `${path}.${rest}`,
    name: String(steps.at(-1)),
    before: valueAt(before, ...steps),
    after: valueAt(after, ...steps),
    secrecy: secrecyAt([before, after], steps, secrecy),
  };
}

function listChanges({ path, name }: FieldPair, before: readonly Json[], after: readonly Json[]): FieldChange[] {
  const key = keyOfList(name, before, after);
  const pairs = key === undefined ? pairByContent(before, after) : pairByKey(key, before, after);
  const changes = pairs.flatMap((pair) => {
    const old = before[pair.before ?? -1];
    const now = after[pair.after ?? -1];
    const identity = key === undefined ? undefined : valueAt(now ?? old, key);
    const step =
      key === undefined ? String(pair.after ?? pair.before) : `${key}=${stringAt(identity) ?? showValue(identity)}`;
    return changesIn({ path: `${path}[${step}]`, name: '', before: old, after: now, secrecy: 'open' });
  });
  // Order counts: variables expand in order, Kueue tries flavors in order, and any change to a template restarts pods.
  if (movedItems(pairs).size === 0) return changes;
  const label = (index: number): Json => {
    const item = key === undefined ? before[index] : valueAt(before[index], key);
    return item === undefined || typeof item === 'object' ? index : withoutSecrets(item, 'open');
  };
  const order = survivors(pairs);
  return [
    ...changes,
    { action: 'reordered', path, before: order.toSorted((a, b) => a - b).map(label), after: order.map(label) },
  ];
}
