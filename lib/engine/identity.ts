import { stringAt, withValue } from '../json';
import { annotationsOf, type GroupKind, kindKey, type KubeObject, parseApiVersion } from '../kubernetes/object';
import type { Scopes } from '../kubernetes/scope';
import { GENERATED_BY, isLocalConfig, SKIP, withoutMarks } from './annotations';
import { effectiveNamespace, type Resource, type Role } from './resource';

/** Works out what identifies an object, given the scope of each kind. */
export class Identities {
  private unnamed = 0;

  constructor(
    readonly scopes: Pick<Scopes, 'isClusterScoped'>,
    readonly defaultNamespace?: string,
  ) {}

  keyOf(kind: GroupKind, name: string, namespace = ''): string {
    const place = this.scopes.isClusterScoped(kind) ? '' : effectiveNamespace({ namespace });
    return `${kindKey(kind)} ${place}/${name}`;
  }

  /** The object with the default namespace, if it needs one. */
  placed(object: KubeObject): KubeObject {
    if (this.defaultNamespace === undefined || object.metadata.namespace) return object;
    const kind = { group: parseApiVersion(object.apiVersion).group, kind: object.kind };
    if (this.scopes.isClusterScoped(kind)) return object;
    return withValue(object, ['metadata', 'namespace'], this.defaultNamespace);
  }

  resourceOf(written: KubeObject, role: Role): Resource {
    const { group, version } = parseApiVersion(written.apiVersion);
    const kind = { group, kind: written.kind };
    const annotations = annotationsOf(written);
    const name = written.metadata.name ?? '';
    // kustomize's `namespace:` reaches cluster-scoped custom resources too. The server ignores it there.
    const clusterScoped = this.scopes.isClusterScoped(kind);
    const namespace = clusterScoped ? '' : (written.metadata.namespace ?? '');
    const object = withoutMarks(written);
    return {
      object: clusterScoped ? withValue(object, ['metadata', 'namespace'], undefined) : object,
      group,
      version,
      kind: written.kind,
      name,
      namespace,
      // The server names each `generateName` object, so no two are the same.
      key: this.keyOf(kind, name === '' ? `#${this.unnamed++}` : name, namespace),
      role,
      skip: annotations[SKIP] === 'true' || annotations[SKIP] === true,
      local: role === 'item' && isLocalConfig(written),
      generatedBy: stringAt(annotations, GENERATED_BY),
    };
  }
}
