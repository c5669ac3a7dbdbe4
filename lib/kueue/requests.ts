// What Kueue charges for one pod. Follows Kueue v0.20.0-devel, pkg/workload/resources.go.
import { entryFor, groupBy } from '../collections';
import type { Lookup, Resource } from '../function';
import { type JsonMap, listAt, mapAt, stringAt } from '../json';
import { effectiveNamespace } from '../kubernetes/identity';
import { LIMIT_RANGE } from '../kubernetes/kinds';
import type { GroupKind } from '../kubernetes/object';
import { add, containersTotal, firstOf, type Tally } from '../kubernetes/pod-requests';
import { parseQuantity, type Quantity } from '../kubernetes/quantity';
import { lazy } from '../lazy';
import { counted } from './quota';

const RUNTIME_CLASS: GroupKind = { group: 'node.k8s.io', kind: 'RuntimeClass' };
const POD_LEVEL_RESOURCES = ['cpu', 'memory'];

export type Requests = ReadonlyMap<string, Quantity>;

/** Makes the function that gives the requests of one pod of a workload. */
export function podRequestReader(
  known: Lookup,
  excludedPrefixes: readonly string[],
): (workload: Resource, podSpec: JsonMap) => Requests {
  const limitRanges = lazy(() => groupBy(known.list(LIMIT_RANGE), effectiveNamespace));
  const defaultsIn = new Map<string, readonly JsonMap[]>();
  return (workload, spec) => {
    const namespace = effectiveNamespace(workload);
    const defaults = entryFor(defaultsIn, namespace, () => defaultRequests(limitRanges().get(namespace) ?? []));
    const total = containersTotal(spec, (container) => {
      const requests = mapAt(container, 'resources', 'requests');
      const limits = mapAt(container, 'resources', 'limits');
      return firstOf([requests, ...defaults, limits]);
    });
    applyPodLevel(total, mapAt(spec, 'resources'));
    add(total, firstOf([overheadOf(spec, known)]));
    for (const [name, amount] of total) {
      if (excludedPrefixes.some((prefix) => name.startsWith(prefix))) total.delete(name);
      else total.set(name, counted(name, amount));
    }
    return total;
  };
}

/** In order of precedence. The API server fills `defaultRequest` from `default`, that from `max`, and last uses `min`. */
function defaultRequests(limitRanges: readonly Resource[]): JsonMap[] {
  return limitRanges
    .flatMap(({ object }) => listAt(object, 'spec', 'limits'))
    .filter((limit) => stringAt(limit, 'type') === 'Container')
    .flatMap((limit) => ['defaultRequest', 'default', 'max', 'min'].map((field) => mapAt(limit, field)));
}

function applyPodLevel(total: Tally, resources: JsonMap): void {
  for (const name of POD_LEVEL_RESOURCES) {
    const amount =
      parseQuantity(mapAt(resources, 'requests')[name]) ??
      total.get(name) ??
      parseQuantity(mapAt(resources, 'limits')[name]);
    if (amount !== undefined) total.set(name, amount);
  }
}

function overheadOf(spec: JsonMap, known: Lookup): JsonMap {
  const written = mapAt(spec, 'overhead');
  const runtimeClass = stringAt(spec, 'runtimeClassName');
  if (runtimeClass === undefined || Object.keys(written).length > 0) return written;
  return mapAt(known.get(RUNTIME_CLASS, runtimeClass)?.object, 'overhead', 'podFixed');
}
