import { type Json, type JsonMap, isMap, listAt, stringAt, valueAt } from '../json';
import type { GroupKind } from '../kubernetes/object';
import { compileSchema, type Schema } from './schema';

/** The kind that a CustomResourceDefinition defines. */
export function definedKind(crd: Json): GroupKind {
  return { group: stringAt(crd, 'spec', 'group') ?? '', kind: stringAt(crd, 'spec', 'names', 'kind') ?? '' };
}

/** The entries of `spec.versions` that are served. */
export function servedVersions(crd: Json): JsonMap[] {
  return listAt(crd, 'spec', 'versions')
    .filter(isMap)
    .filter((version) => version.served === true);
}

/** The schema of a served version. Each call prepares it anew, so keep the result. */
export function crdSchema(crd: Json, version: string): Schema | undefined {
  const source = valueAt(
    servedVersions(crd).find((each) => each.name === version),
    'schema',
    'openAPIV3Schema',
  );
  return isMap(source) ? compileSchema(source) : undefined;
}
