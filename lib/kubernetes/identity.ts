// What tells one object from another, and how messages name it.
import { type Json, stringAt } from '../json';
import { type GroupKind, kindKey, parseApiVersion } from './object';

interface Named {
  readonly name: string;
  /** Empty or absent for a cluster-scoped object, and where none is written. */
  readonly namespace?: string;
}

export interface ObjectReference extends Named {
  readonly apiVersion: string;
  readonly kind: string;
}

export function referenceTo(object: Json | undefined): ObjectReference | undefined {
  const kind = stringAt(object, 'kind');
  if (kind === undefined) return undefined;
  const name = stringAt(object, 'metadata', 'name') ?? stringAt(object, 'metadata', 'generateName') ?? '';
  const namespace = stringAt(object, 'metadata', 'namespace');
  return { apiVersion: stringAt(object, 'apiVersion') ?? '', kind, name, ...(namespace ? { namespace } : {}) };
}

/** Group, kind, namespace and name, as one text. The version is no part of it. */
export function identityOf(kind: GroupKind, named: Named): string {
  return `${kindKey(kind)} ${effectiveNamespace(named)}/${named.name}`;
}

/** The identity of the object that a finding is on. */
export function referredIdentity(reference: ObjectReference | undefined): string | undefined {
  return reference && identityOf({ ...parseApiVersion(reference.apiVersion), kind: reference.kind }, reference);
}

/** The namespace that references and selectors use for a namespaced object. */
export function effectiveNamespace({ namespace }: Pick<Named, 'namespace'>): string {
  return namespace || 'default';
}

/** `name` or `namespace/name`. */
export function qualifiedName({ namespace, name }: Named): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** An object as a message names it: `Deployment shop/web`. */
export function describe(object: Named & { readonly kind: string }): string {
  return `${object.kind} ${qualifiedName(object)}`.trimEnd();
}
