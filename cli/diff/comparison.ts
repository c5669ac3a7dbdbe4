// What a change does to the rendered objects.
import { groupBy } from '../../lib/collections';
import type { Entry } from '../../lib/engine/assemble';
import { type Diagnostic, identityOf } from '../../lib/engine/diagnostic';
import { describe } from '../../lib/engine/resource';
import { isEqual, stringAt } from '../../lib/json';
import { RESOURCE_GRAPH_DEFINITION } from '../../lib/kubernetes/kro';
import { isKind, kindKey } from '../../lib/kubernetes/object';
import type { Rendering } from '../job';
import { type FieldChange, fieldChanges } from './fields';
import { type Hazard, removalHazards, updateHazards } from './hazards';

/** Where a changed object comes from. */
export interface ChangeCause {
  /** A decorator, a source object or a file. */
  readonly name: string;
  /** What makes it, if it is generated: a function, or one decorator. */
  readonly maker?: string;
}

export interface ObjectChange {
  readonly action: 'added' | 'changed' | 'removed';
  /** The earlier copy if it is removed, else the new one. */
  readonly entry: Entry;
  readonly cause: ChangeCause;
  readonly fields: readonly FieldChange[];
  readonly hazards: readonly Hazard[];
}

export interface Comparison {
  /** In the order that they are applied, then what is removed. */
  readonly changes: readonly ObjectChange[];
  readonly unchanged: number;
}

/** Undefined if an error kept objects from being rendered: they would seem to be removed. */
export function compare({ objects, base, plan, diagnostics }: Rendering): Comparison | undefined {
  const fatal = new Set(plan?.rules.filter((rule) => rule.fatal).map(({ id }) => id));
  if (!plan || !base || diagnostics.some(({ rule }) => fatal.has(rule))) return undefined;
  const findings = groupBy(diagnostics, ({ object }) => identityOf(object));
  const earlier = byIdentity(base.objects);
  const changes: ObjectChange[] = [];
  for (const [identity, entry] of byIdentity(objects)) {
    const before = earlier.get(identity);
    earlier.delete(identity);
    if (!before) changes.push({ action: 'added', entry, cause: causeOf(entry), fields: [], hazards: [] });
    else if (!isEqual(before.object, entry.object)) changes.push(update(before, entry, findings));
  }
  const unchanged = objects.length - changes.length;
  for (const entry of earlier.values()) {
    changes.push({ action: 'removed', entry, cause: causeOf(entry), fields: [], hazards: removalHazards(entry) });
  }
  return { changes, unchanged };
}

function update(before: Entry, entry: Entry, findings: ReadonlyMap<string, readonly Diagnostic[]>): ObjectChange {
  const hazards = updateHazards(before, entry, findings.get(identityOf(entry.resource)) ?? []);
  return {
    action: 'changed',
    entry,
    cause: causeOf(entry),
    fields: fieldChanges(before.object, entry.object),
    hazards,
  };
}

/** The engine numbers the objects that have only a `generateName`. Here they match by that prefix. */
function byIdentity(entries: readonly Entry[]): Map<string, Entry> {
  const groups = groupBy(entries, ({ resource, object }) => {
    if (resource.name !== '') return resource.key;
    return `${kindKey(resource)} ${resource.namespace}/${stringAt(object, 'metadata', 'generateName') ?? ''}*`;
  });
  return new Map([...groups].flatMap(([key, all]) => all.map((entry, index) => [`${index} ${key}`, entry] as const)));
}

function causeOf({ cause, resource, manifest }: Entry): ChangeCause {
  if (!cause) return { name: manifest?.origin.file ?? '' };
  const definition = cause.inputs?.find((input) => isKind(input, RESOURCE_GRAPH_DEFINITION));
  const source = cause.source === 'settings' ? 'the settings' : describe(cause.source);
  if (!definition) return { name: source, maker: resource.generatedBy };
  const maker = `decorator ${definition.name}`;
  return { name: source === describe(definition) ? maker : `${maker}, for ${source}`, maker };
}
