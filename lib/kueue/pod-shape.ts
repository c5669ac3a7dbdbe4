import { entriesOf, isList, isMap, type Json, type JsonMap, listAt, mapAt, valueAt } from '../json';
import { parseQuantity } from '../kubernetes/quantity';

const SCHEDULING_FIELDS = [
  'nodeSelector',
  'affinity',
  'tolerations',
  'runtimeClassName',
  'priority',
  'topologySpreadConstraints',
  'resourceClaims',
];

/**
 * The fields of a pod spec that Kueue admits it by, at the same paths, with the differences in spelling that the API
 * server removes taken out. Pods of one shape are one pod set.
 */
export function podShape(spec: Json | undefined): JsonMap {
  const containers = (field: string): Json[] =>
    listAt(spec, field).map((container) => ({
      resources: { requests: amounts(mapAt(container, 'resources', 'requests')) },
      ports: listAt(container, 'ports').map((port) => ({ protocol: 'TCP', ...mapAt(withoutEmpty(port)) })),
    }));
  return {
    containers: containers('containers'),
    initContainers: containers('initContainers'),
    resources: { requests: amounts(mapAt(spec, 'resources', 'requests')) },
    overhead: amounts(mapAt(spec, 'overhead')),
    ...Object.fromEntries(SCHEDULING_FIELDS.map((field) => [field, withoutEmpty(valueAt(spec, field))])),
  };
}

function amounts(resources: JsonMap): JsonMap {
  return Object.fromEntries(entriesOf(resources).map(([name, amount]) => [name, parseQuantity(amount) ?? amount]));
}

function withoutEmpty(value: Json | undefined): Json | undefined {
  if (isList(value)) return value.length === 0 ? undefined : value.map((each) => withoutEmpty(each) ?? null);
  if (!isMap(value)) return value === null || value === '' ? undefined : value;
  const entries = entriesOf(value).map(([key, child]) => [key, withoutEmpty(child)] as const);
  return entries.some(([, child]) => child !== undefined) ? Object.fromEntries(entries) : undefined;
}
