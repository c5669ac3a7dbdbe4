import { type JsonMap, own } from '../json';
import { lazy } from '../lazy';

interface Catalogue {
  /** From `apps/v1 Deployment` to the name of its type, which is empty if that version is no longer served. */
  readonly kinds: Readonly<Record<string, string>>;
  /** From a type's OpenAPI name to its schema, as JSON text. */
  readonly types: Readonly<Record<string, string>>;
}

/** Kubernetes' own kinds and types. scripts/builtin-schemas.ts writes the file, as part of the build. */
export const catalogue = lazy(() => require('../../.generated/builtin-schemas.json') as Catalogue);

export function typeDefinition(name: string): JsonMap | undefined {
  const text = own(catalogue().types, name);
  return text === undefined ? undefined : (JSON.parse(text) as JsonMap);
}
