import { groupBy } from '../collections';
import { isMap, type Json, type JsonMap, listAt, mapAt, stringAt, valueAt } from '../json';
import { type GroupKind, kindKey } from '../kubernetes/object';
import { compileSchema, type Schema } from './schema';

/** The kind that a CustomResourceDefinition defines. */
export function definedKind(crd: Json): GroupKind {
  return { group: stringAt(crd, 'spec', 'group') ?? '', kind: stringAt(crd, 'spec', 'names', 'kind') ?? '' };
}

/** The entries of `spec.versions` that are served. */
export function servedVersions(crd: Json | undefined): JsonMap[] {
  return listAt(crd, 'spec', 'versions')
    .filter(isMap)
    .filter((version) => version.served === true);
}

/** Which CRD defines a kind. Of two, the first does, as on a server. */
export class CrdIndex {
  private readonly byKind: ReadonlyMap<string, readonly JsonMap[]>;

  constructor(crds: readonly JsonMap[]) {
    this.byKind = groupBy(crds, (crd) => kindKey(definedKind(crd)));
  }

  get(kind: GroupKind): JsonMap | undefined {
    return this.byKind.get(kindKey(kind))?.[0];
  }

  kinds(): GroupKind[] {
    return [...this.byKind.values()].flat().map(definedKind);
  }

  /** Whether a version's schema has a CEL rule at any depth. */
  hasRules(kind: GroupKind, version: string): boolean {
    const hasRule = (schema: Json | undefined): boolean =>
      isMap(schema) &&
      (schema['x-kubernetes-validations'] !== undefined ||
        [schema.items, schema.additionalProperties, ...Object.values(mapAt(schema.properties))].some(hasRule));
    return hasRule(sourceOf(this.get(kind), version));
  }

  /** The schema of a served version. Each call prepares it anew, so keep the result. */
  schemaOf(kind: GroupKind, version: string): Schema | undefined {
    const source = sourceOf(this.get(kind), version);
    return isMap(source) ? compileSchema(source) : undefined;
  }
}

function sourceOf(crd: Json | undefined, version: string): Json | undefined {
  const entry = servedVersions(crd).find(({ name }) => name === version);
  return valueAt(entry, 'schema', 'openAPIV3Schema');
}
