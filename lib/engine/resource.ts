import type { GroupKind, KubeObject } from '../kubernetes/object';

/** `item`: in git, or generated. `context`: in the cluster only. `base`: in the previous revision. */
export type Role = 'item' | 'context' | 'base';

/** An object as functions see it, with its identity worked out. */
export interface Resource extends GroupKind {
  /** Without a host's annotations, `local-config`, and precast's `input` and `consumed` marks. */
  readonly object: KubeObject;
  readonly version: string;
  /** Empty for an object that has only `generateName`. */
  readonly name: string;
  /** Empty if none is written, and for a cluster-scoped kind whatever is written. */
  readonly namespace: string;
  /** The identity: group, kind, namespace and name. No namespace counts as `default`. */
  readonly key: string;
  readonly role: Role;
  /** The user leaves it to its real controller: do not expand or edit it. */
  readonly skip: boolean;
  /** An item that is never applied: the user marked it `local-config`, or another function consumed it. */
  readonly local: boolean;
  /** The function that generated it, in this run or an earlier one. */
  readonly generatedBy: string | undefined;
}

type Named = Pick<Resource, 'kind' | 'namespace' | 'name'>;

/** `name` or `namespace/name`. */
export function qualifiedName({ namespace, name }: Pick<Resource, 'namespace' | 'name'>): string {
  return namespace === '' ? name : `${namespace}/${name}`;
}

/** A resource as a message names it: `Deployment shop/web`. */
export function describe(resource: Named): string {
  return `${resource.kind} ${qualifiedName(resource)}`.trimEnd();
}

/** The namespace that references and selectors use for a namespaced object. */
export function effectiveNamespace({ namespace }: Pick<Resource, 'namespace'>): string {
  return namespace === '' ? 'default' : namespace;
}
