import { type Json, type JsonMap, listAt, mapAt } from '../json';
import { CRD } from './kinds';
import type { GroupKind } from './object';

export const RESOURCE_GRAPH_DEFINITION: GroupKind = { group: 'kro.run', kind: 'ResourceGraphDefinition' };

/** The kind and version of a ResourceGraphDefinition's instances, if it has a schema. */
export function declaredKind(definition: Json): (GroupKind & { readonly version: string }) | undefined {
  const { group, kind, apiVersion: version } = mapAt(definition, 'spec', 'schema');
  if (typeof kind !== 'string' || typeof version !== 'string') return undefined;
  return { group: typeof group === 'string' && group !== '' ? group : RESOURCE_GRAPH_DEFINITION.group, kind, version };
}

/** The CRDs among a definition's templates. Their `spec` may hold no expression, so it is known before any expansion. */
export function templatedCrds(definition: Json): JsonMap[] {
  return listAt(definition, 'spec', 'resources')
    .map((resource) => mapAt(resource, 'template'))
    .filter(({ kind }) => kind === CRD.kind);
}
