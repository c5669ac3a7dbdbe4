// The requests that applying the objects of git makes.
import { formatPath } from '../../../lib/field-path';
import { earlierCopy, type Resource } from '../../../lib/function';
import { isEqual, isMap, type JsonMap, valueAt, withValue } from '../../../lib/json';
import { differingPaths } from '../../../lib/json-patch';
import { isRecreated } from '../../../lib/kubernetes/delivery';
import { MORE_KEYS } from '../../../lib/kubernetes/unknown';
import { filledIn } from '../../../lib/schema/defaults';
import type { Chain } from './chain';
import { withAssigned } from './request/assigned';
import type { Cluster } from './request/cluster';
import { decoded } from './request/endpoints';
import type { Request } from './request/request';
import { perhaps } from './request/unknown';

function creationOf(resource: Resource, cluster: Cluster): Request {
  const endpoint = cluster.endpointOf(resource);
  const namespace = cluster.namespaceOf(resource);
  return { endpoint, operation: 'CREATE', name: resource.name, namespace, object: cluster.placed(resource) };
}

/** An UPDATE if the base or the context has the object, and else a CREATE. */
export function writeOf(resource: Resource, cluster: Cluster, chain: Chain): Request {
  const creation = creationOf(resource, cluster);
  const { endpoint } = creation;
  const earlier = resource.name === '' ? undefined : earlierCopy(cluster.view, resource);
  if (!earlier || isRecreated(resource.object)) return creation;
  if (!chain.hasPolicyOn(endpoint)) return { ...creation, operation: 'UPDATE', old: earlier.object };
  const object = decoded(endpoint, creation.object);
  if (earlier.version !== resource.version && !endpoint.convertsAsIs) {
    return { ...creation, operation: 'UPDATE', old: { metadata: cluster.held(earlier).metadata, [MORE_KEYS]: '' } };
  }
  if (earlier.role === 'context') {
    const old = cluster.held(earlier);
    return { ...creation, operation: 'UPDATE', object: withLiveFields(object, decoded(endpoint, old)), old };
  }
  const written = decoded(endpoint, cluster.placed(earlier));
  const stored = chain.mutate(creationOf(earlier, cluster)).object;
  return {
    ...creation,
    operation: 'UPDATE',
    object: withEarlierMutations(object, written, stored),
    old: withAssigned(endpoint, stored, true),
  };
}

/** Client-side apply sends nothing for an object that has not changed. */
export function isUnsent(resource: Resource, { view, settings }: Cluster): boolean {
  return (
    settings.applyMethod === 'client-side' &&
    !isRecreated(resource.object) &&
    isEqual(resource.object, view.base.get(resource, resource.name, resource.namespace)?.object)
  );
}

/** The cluster's copy is the better old object, since it has a status. */
export function deletionOf(resource: Resource, cluster: Cluster, chain: Chain): Request {
  const creation = creationOf(resource, cluster);
  const live = cluster.view.context.get(resource, resource.name, resource.namespace);
  const old =
    live?.version === resource.version
      ? cluster.held(live)
      : withAssigned(creation.endpoint, chain.mutate(creation).object, true);
  return { ...creation, operation: 'DELETE', object: old, old };
}

/** What admission did to the object when it was created stays, where git has not changed the field since. */
function withEarlierMutations(object: JsonMap, written: JsonMap, stored: JsonMap): JsonMap {
  return differingPaths(written, stored).reduce((result, path) => {
    const [now, mutated] = [valueAt(object, ...path), valueAt(stored, ...path)];
    if (isEqual(now, valueAt(written, ...path))) return withValue(result, path, mutated);
    return isMap(now) && isMap(mutated) ? withValue(result, path, filledIn(now, mutated)) : result;
  }, object);
}

/** A field that only the cluster's copy has goes if git once set it, and stays if something else did. */
function withLiveFields(object: JsonMap, live: JsonMap): JsonMap {
  return differingPaths(object, live)
    .filter((path) => valueAt(object, ...path) === undefined)
    .reduce(
      (result, path) => withValue(result, path, perhaps(`still ${formatPath(path)}, which only the context has`)),
      object,
    );
}
