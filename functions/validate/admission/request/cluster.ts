// The objects that the steps of the chain look up.
import { entryFor, groupBy } from '../../../../lib/collections';
import type { Resource, View } from '../../../../lib/function';
import { type JsonMap, withValue } from '../../../../lib/json';
import { effectiveNamespace } from '../../../../lib/kubernetes/identity';
import { NAMESPACE } from '../../../../lib/kubernetes/kinds';
import { type GroupKind, kindKey } from '../../../../lib/kubernetes/object';
import { DEFAULT_RELEASE, releaseOf } from '../../../../lib/kubernetes/releases';
import { NAMESPACE_NAME_LABEL } from '../../../../lib/kubernetes/selector';
import { MORE_KEYS } from '../../../../lib/kubernetes/unknown';
import type { CrdIndex } from '../../../../lib/schema/crd';
import type { ServerSettings } from '../../server/verdict';
import { withAssigned } from './assigned';
import { decoded, type Endpoint, Endpoints } from './endpoints';

const OPEN = { [MORE_KEYS]: '' };

export class Cluster {
  readonly endpoints: Endpoints;
  /** The N of Kubernetes 1.N. */
  readonly minor: number;
  private readonly byNamespace = new Map<string, ReadonlyMap<string, readonly Resource[]>>();
  private readonly stored = new Map<Resource, JsonMap>();

  constructor(
    readonly view: View,
    crds: CrdIndex,
    readonly settings: ServerSettings,
  ) {
    const named = releaseOf(settings.kubernetesVersion);
    const release = named ?? DEFAULT_RELEASE;
    this.endpoints = new Endpoints({ view, crds, release, isAssumed: named === undefined });
    this.minor = Number(release.split('.')[1]);
  }

  endpointOf({ object, kind }: Resource): Endpoint {
    return this.endpoints.of(object.apiVersion, kind);
  }

  namespaceOf(resource: Resource): string {
    return this.view.isClusterScoped(resource) ? '' : effectiveNamespace(resource);
  }

  listIn(kind: GroupKind, namespace: string): readonly Resource[] {
    const groups = entryFor(this.byNamespace, kindKey(kind), () =>
      groupBy(this.view.known.list(kind), (resource) => this.namespaceOf(resource)),
    );
    return groups.get(namespace) ?? [];
  }

  /** The object of a resource, in its namespace. */
  placed(resource: Resource): JsonMap {
    const namespace = this.namespaceOf(resource);
    return namespace === resource.namespace
      ? resource.object
      : withValue(resource.object, ['metadata', 'namespace'], namespace);
  }

  /** As a policy gets it from the server's storage. An object of the context keeps its status. */
  held(resource: Resource): JsonMap {
    return entryFor(this.stored, resource, () => {
      const endpoint = this.endpointOf(resource);
      const object = decoded(endpoint, this.placed(resource));
      const status = resource.role === 'context' ? resource.object.status : undefined;
      return withAssigned(endpoint, status === undefined ? object : { ...object, status }, true);
    });
  }

  /** Of a Namespace that is not in the input, only the name is known. */
  namespaceObject(name: string): JsonMap {
    const namespace = this.view.known.get(NAMESPACE, name);
    if (namespace) return this.held(namespace);
    return { ...OPEN, metadata: { ...OPEN, name, labels: { ...OPEN, [NAMESPACE_NAME_LABEL]: name } } };
  }
}
