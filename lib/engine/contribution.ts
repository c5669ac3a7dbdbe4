import { entryFor } from '../collections';
import type { Cause, Edit, Generated, Outcome, RawFinding, Resource } from '../function';
import { isEqual, type Json, type MutableMap } from '../json';
import { describe, qualifiedName } from '../kubernetes/identity';
import { kindKey, type KubeObject, withAnnotations } from '../kubernetes/object';
import { GENERATED_BY, INPUT, isHostAnnotation, SOURCE, withoutAnnotations } from './annotations';
import type { Identities } from './identities';

/** A generated object, stamped and identified. */
export interface StampedObject {
  readonly object: KubeObject;
  readonly resource: Resource;
  readonly cause: Generated;
}

/** What a function did to one kind. */
export interface KindChanges {
  readonly products: StampedObject[];
  readonly assumed: Resource[];
  readonly edits: Edit[];
  readonly consumed: Resource[];
  readonly removed: Resource[];
}

/** A function's latest outcome, arranged by kind. */
export interface Contribution {
  /** By `kindKey`. */
  readonly kinds: ReadonlyMap<string, KindChanges>;
  readonly findings: readonly RawFinding[];
}

function changesIn(kinds: Map<string, KindChanges>, resource: Resource): KindChanges {
  return entryFor(kinds, kindKey(resource), () => ({
    products: [],
    assumed: [],
    edits: [],
    consumed: [],
    removed: [],
  }));
}

export function contributionOf(name: string, outcome: Outcome, identities: Identities): Contribution {
  const kinds = new Map<string, KindChanges>();
  const changesTo = (resource: Resource): KindChanges => changesIn(kinds, resource);
  for (const cause of outcome.generated) {
    const object = stamped(identities.placed(cause.object), name, cause);
    const resource = identities.resourceOf(object, 'item');
    changesTo(resource).products.push({ object, resource, cause });
  }
  for (const resource of outcome.assumed.map((object) => identities.resourceOf(object, 'context'))) {
    changesTo(resource).assumed.push(resource);
  }
  for (const edit of outcome.edits.values()) {
    const { resource, object } = edit;
    if (resource.role === 'item' && !resource.skip && !isEqual(resource.object, object)) {
      changesTo(resource).edits.push(edit);
    }
  }
  for (const resource of outcome.consumed) if (resource.role === 'item') changesTo(resource).consumed.push(resource);
  for (const resource of outcome.removed) changesTo(resource).removed.push(resource);
  return { kinds, findings: outcome.findings };
}

/** A controller's objects have no stamp, and none of the marks that they may have means anything to it. */
export function previewedBy(name: string, outcome: Outcome, identities: Identities): Contribution {
  const kinds = new Map<string, KindChanges>();
  for (const cause of outcome.generated) {
    const object = identities.placed(cause.object);
    const marks = { skip: false, local: false, generatedBy: name, isPreview: true } as const;
    const resource = { ...identities.resourceOf(object, 'item'), ...marks };
    changesIn(kinds, resource).products.push({ object, resource, cause });
  }
  return { kinds, findings: outcome.findings };
}

export function describeSource(source: Cause['source']): string {
  return source === 'settings' ? 'the settings' : describe(source);
}

export function productsOf({ kinds }: Contribution): StampedObject[] {
  return [...kinds.values()].flatMap(({ products }) => products);
}

function stamped(object: KubeObject, name: string, { source }: Generated): KubeObject {
  const clean = withoutAnnotations(object, (key) => key === INPUT || isHostAnnotation(key));
  const sourceName = source === 'settings' ? 'settings' : `${source.kind}/${qualifiedName(source)}`;
  // A literal with computed keys takes V8's slow path.
  const stamps: MutableMap = {};
  stamps[GENERATED_BY] = name;
  stamps[SOURCE] = sourceName;
  return withAnnotations(clean, stamps);
}

/** The kinds that the other functions would now see differently. */
export function changedKinds(before: Contribution | undefined, after: Contribution): string[] {
  const kinds = new Set([...(before?.kinds.keys() ?? []), ...after.kinds.keys()]);
  return [...kinds].filter((kind) => !haveSameEffect(before?.kinds.get(kind), after.kinds.get(kind)));
}

function haveSameEffect(a: KindChanges | undefined, b: KindChanges | undefined): boolean {
  return a !== undefined && b !== undefined && isEqual(effectOf(a), effectOf(b));
}

function effectOf({ products, assumed, edits, consumed, removed }: KindChanges): Json {
  return [
    products.flatMap(({ object, cause }) => [object, cause.consumed ?? false]),
    assumed.map(({ object }) => object),
    edits.map(({ object }) => object),
    consumed.map(({ key }) => key),
    removed.map(({ key }) => key),
  ];
}
