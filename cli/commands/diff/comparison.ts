// What a change does to the rendered objects.
import { groupBy } from '../../../lib/collections';
import type { OutputObject } from '../../../lib/engine/assemble';
import type { Finding } from '../../../lib/engine/finding';
import { isEqual, stringAt } from '../../../lib/json';
import { keptBy } from '../../../lib/kubernetes/delivery';
import { describe, referredIdentity } from '../../../lib/kubernetes/identity';
import { RESOURCE_GRAPH_DEFINITION } from '../../../lib/kubernetes/kro';
import { isKind, kindKey } from '../../../lib/kubernetes/object';
import { type FieldChange, fieldChanges } from '../../output/changes/fields';
import type { Rendering } from '../../rendering/request';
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
  readonly output: OutputObject;
  readonly cause: ChangeCause;
  readonly fields: readonly FieldChange[];
  readonly hazards: readonly Hazard[];
  /** For a removed object: the mark that keeps it in the cluster. */
  readonly keptBy?: string;
}

export interface Comparison {
  /** In the order that they are applied, then what is removed. */
  readonly changes: readonly ObjectChange[];
  readonly unchanged: number;
}

/** Undefined if an error kept objects from being rendered: they would seem to be removed. */
export function compare({ objects, base, plan, findings }: Rendering): Comparison | undefined {
  const fatal = new Set(plan?.rules.filter((rule) => rule.fatal).map(({ id }) => id));
  if (!plan || !base || findings.some(({ rule }) => fatal.has(rule))) return undefined;
  const findingsOn = groupBy(findings, ({ object }) => referredIdentity(object));
  const earlier = byIdentity(base.objects);
  const changes: ObjectChange[] = [];
  for (const [identity, output] of byIdentity(objects)) {
    const before = earlier.get(identity);
    earlier.delete(identity);
    if (!before) changes.push({ action: 'added', output, cause: causeOf(output), fields: [], hazards: [] });
    else if (!isEqual(before.object, output.object)) changes.push(update(before, output, findingsOn));
  }
  const unchanged = objects.length - changes.length;
  for (const output of earlier.values()) {
    changes.push({
      action: 'removed',
      output,
      cause: causeOf(output),
      fields: [],
      hazards: removalHazards(output),
      keptBy: keptBy(output.object),
    });
  }
  return { changes, unchanged };
}

function update(
  before: OutputObject,
  output: OutputObject,
  findings: ReadonlyMap<string | undefined, readonly Finding[]>,
): ObjectChange {
  const hazards = updateHazards(before, output, findings.get(output.resource.key) ?? []);
  const fields = fieldChanges(before.object, output.object);
  return { action: 'changed', output, cause: causeOf(output), fields, hazards };
}

/** The engine numbers the objects that have only a `generateName`. Here they match by that prefix. */
function byIdentity(objects: readonly OutputObject[]): Map<string, OutputObject> {
  const groups = groupBy(objects, ({ resource, object }) => {
    if (resource.name !== '') return resource.key;
    return `${kindKey(resource)} ${resource.namespace}/${stringAt(object, 'metadata', 'generateName') ?? ''}*`;
  });
  return new Map([...groups].flatMap(([key, all]) => all.map((output, index) => [`${index} ${key}`, output] as const)));
}

function causeOf({ cause, resource, manifest }: OutputObject): ChangeCause {
  if (!cause) return { name: manifest?.origin.file ?? '' };
  const definition = cause.inputs?.find((input) => isKind(input, RESOURCE_GRAPH_DEFINITION));
  const source = cause.source === 'settings' ? 'the settings' : describe(cause.source);
  if (!definition) return { name: source, maker: resource.generatedBy };
  const maker = `decorator ${definition.name}`;
  return { name: source === describe(definition) ? maker : `${maker}, for ${source}`, maker };
}
