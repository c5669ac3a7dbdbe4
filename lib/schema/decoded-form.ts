// A built-in object once it has been through its Go type, which is what an admission policy reads. `storedForm` is for
// comparing, and hides differences that this keeps. Follows Kubernetes 1.34, k8s.io/api.
import {
  copyOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  type MutableMap,
  setOwn,
  stringAt,
  valueAt,
  withoutKeys,
  withValue,
} from '../json';
import { labelsOf } from '../kubernetes/object';
import { containersTotal, firstOf } from '../kubernetes/pod-requests';
import { amountOf, formatOf, formatQuantity, MILLI, roundUp } from '../kubernetes/quantity';
import { namespaceLabels } from '../kubernetes/selector';
import { byType, filledIn, withDefaults } from './defaults';
import type { Schema } from './schema';
import { secretData } from './stored-form';
import { ZERO_VALUES } from './value-types';

/** The optional numbers and flags that are no pointers, so that 0 or false is the same as none. */
const PLAIN_SCALARS = new Set(
  `chapAuthDiscovery chapAuthSession clusterScope count failureThreshold globalDefault healthCheckNodePort hostIPC
  hostNetwork hostPID hostPort initialDelaySeconds minReadySeconds nodePort number partition paused periodSeconds
  preserveUnknownFields publishNotReadyAddresses readOnly sslEnabled stdin stdinOnce successThreshold targetPort
  timeoutSeconds tty unschedulable`.split(/\s+/),
);

/** The fields that stay when they are zero or empty, although others of their name or type vanish. */
const keptFields = byType<readonly string[]>({
  'admissionregistration.v1.ServiceReference': ['path'],
  'core.v1.AzureDiskVolumeSource': ['readOnly'],
  'core.v1.CSIVolumeSource': ['fsType', 'readOnly'],
  'core.v1.HTTPHeader': ['value'],
  'core.v1.PersistentVolumeClaimSpec': ['storageClassName', 'volumeAttributesClassName'],
  'core.v1.PodDNSConfigOption': ['value'],
  'core.v1.Sysctl': ['value'],
  'core.v1.TypedLocalObjectReference': ['apiGroup'],
  'core.v1.TypedObjectReference': ['apiGroup'],
  'storage.v1.StorageClass': ['reclaimPolicy'],
});

const adding =
  (fields: JsonMap) =>
  (value: JsonMap): JsonMap =>
    filledIn(value, fields);

const PENDING_CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', status: { phase: 'Pending' } };

/** What the server does to a value beyond its defaults. */
const completionOf = byType<(value: JsonMap) => JsonMap>({
  'apps.v1.StatefulSetOrdinals': adding({ start: 0 }),
  'apps.v1.StatefulSetSpec': (spec) => {
    const claims = listAt(spec.volumeClaimTemplates).map((claim) => filledIn(mapAt(claim), PENDING_CLAIM));
    return { serviceName: '', ...spec, ...(claims.length > 0 && { volumeClaimTemplates: claims }) };
  },
  'batch.v1.Job': completedJob,
  'core.v1.Container': adding({ resources: {} }),
  'core.v1.GRPCAction': adding({ service: '' }),
  'core.v1.HostPathVolumeSource': adding({ type: '' }),
  'core.v1.Namespace': (namespace) =>
    withValue(
      namespace,
      ['metadata', 'labels'],
      namespaceLabels(stringAt(namespace, 'metadata', 'name') ?? '', namespace),
    ),
  'core.v1.PersistentVolumeClaimSpec': withBothSources,
  'core.v1.Pod': completedPod,
  'core.v1.PodSpec': (spec) => withValue(spec, ['serviceAccount'], spec.serviceAccountName),
  'core.v1.ProjectedVolumeSource': adding({ sources: null }),
  'core.v1.ReplicationController': (controller) => {
    const labels = labelsOf(valueAt(controller, 'spec', 'template'));
    return withTemplateLabels(
      withValue(controller, ['spec', 'selector'], valueAt(controller, 'spec', 'selector') ?? labels),
    );
  },
  'core.v1.Secret': (secret) =>
    secret.stringData ? { ...withoutKeys(secret, ['stringData']), data: secretData(secret) } : secret,
  'core.v1.ServiceSpec': (spec) =>
    spec.sessionAffinity === 'None' ? withoutKeys(spec, ['sessionAffinityConfig']) : spec,
  'core.v1.TypedLocalObjectReference': adding({ apiGroup: null }),
  'core.v1.TypedObjectReference': adding({ apiGroup: null }),
  'rbac.v1.ClusterRole': adding({ rules: null }),
  'rbac.v1.Role': adding({ rules: null }),
  'resource.v1.DeviceClaim': adding({ requests: null }),
  'resource.v1.ResourceClaimSpec': adding({ devices: { requests: null } }),
});

/** With defaults and canonical quantities, and without the zero values that vanish. A value of the wrong type stays. */
export function decodedForm(schema: Schema | undefined, value: Json): Json {
  if (schema?.type === 'quantity') return canonical(value, 1n);
  if (!schema || typeof value !== 'object' || value === null || schema.type === 'any') return value;
  if (isList(value)) return value.map((element) => decodedForm(schema.children.items, element));
  const { values } = schema.children;
  if (!values) return decodedStruct(schema, value);
  const entries = copyOf(value);
  for (const key in value) {
    const entry = value[key] ?? '';
    setOwn(entries, key, values.type === 'quantity' ? canonical(entry, MILLI) : decodedForm(values, entry));
  }
  return entries;
}

function canonical(written: Json, step: bigint): Json {
  const amount = amountOf(written);
  return amount === undefined ? written : formatQuantity(roundUp(amount, step), formatOf(written));
}

function decodedStruct(schema: Schema, written: JsonMap): JsonMap {
  const fields: MutableMap = {};
  for (const key in written) {
    const [value, field] = [written[key], schema.property(key)];
    if (value == null || (vanishes(key, value, field) && !keptFields(schema)?.includes(key))) continue;
    setOwn(fields, key, decodedForm(field, value));
  }
  const filled = withPlainFields(schema, withDefaults(schema, fields));
  return completionOf(schema)?.(filled) ?? filled;
}

/** A required field, `metadata` and `spec` are no pointers, and so are there even if they are not written. */
function withPlainFields(schema: Schema, value: JsonMap): JsonMap {
  let result = value;
  for (const key of schema.property('metadata') ? [...schema.required, 'metadata', 'spec'] : schema.required) {
    const field = value[key] === undefined ? schema.property(key) : undefined;
    if (field) {
      result = {
        ...result,
        [key]: field.type === 'array' ? null : decodedForm(field, ZERO_VALUES[field.type] ?? null),
      };
    }
  }
  return result;
}

/** Each of the two fields is a copy of the other. */
function withBothSources(spec: JsonMap): JsonMap {
  const source = spec.dataSourceRef ?? spec.dataSource;
  return source && !valueAt(source, 'namespace') ? { dataSource: source, dataSourceRef: source, ...spec } : spec;
}

function vanishes(key: string, value: Json, field: Schema | undefined): boolean {
  if (isList(value)) return value.length === 0;
  if (isMap(value)) return field?.children.values !== undefined && Object.keys(value).length === 0;
  return value === '' || (!value && field?.type !== 'quantity' && PLAIN_SCALARS.has(key));
}

function withTemplateLabels(workload: JsonMap): JsonMap {
  const labels = valueAt(workload, 'metadata', 'labels') ?? valueAt(workload, 'spec', 'template', 'metadata', 'labels');
  return withValue(workload, ['metadata', 'labels'], labels);
}

function completedJob(job: JsonMap): JsonMap {
  const completions = valueAt(job, 'spec', 'parallelism') === undefined ? 1 : undefined;
  return withTemplateLabels(filledIn(job, { spec: { completions, parallelism: 1 } }));
}

function completedPod(pod: JsonMap): JsonMap {
  const onHost = (port: Json): Json => filledIn(mapAt(port), { hostPort: valueAt(port, 'containerPort') });
  const withHostPorts = (container: JsonMap): JsonMap =>
    container.ports ? { ...container, ports: listAt(container.ports).map(onHost) } : container;
  const completed = filledIn(withRequestsFromLimits(pod), { spec: { enableServiceLinks: true } });
  return valueAt(pod, 'spec', 'hostNetwork') === true ? withContainers(completed, withHostPorts) : completed;
}

/** A Pod with each container changed, init containers too. It is the same Pod if none changes. */
export function withContainers(pod: JsonMap, change: (container: JsonMap) => JsonMap): JsonMap {
  return withEach(withEach(pod, 'initContainers', change), 'containers', change);
}

function withEach(pod: JsonMap, field: string, change: (container: JsonMap) => JsonMap): JsonMap {
  const before = listAt(pod.spec, field);
  if (before.length === 0) return pod;
  const after = before.map((container) => (isMap(container) ? change(container) : container));
  return after.every((container, index) => container === before[index]) ? pod : withValue(pod, ['spec', field], after);
}

/** In a Pod, and never in a template, a missing request is its limit. */
export function withRequestsFromLimits(written: JsonMap): JsonMap {
  const pod = withContainers(written, (container) => {
    const limits = mapAt(container.resources, 'limits');
    const requests = mapAt(container.resources, 'requests');
    for (const name in limits) if (!(name in requests)) return filledIn(container, { resources: { requests: limits } });
    return container;
  });
  const limits = mapAt(pod.spec, 'resources', 'limits');
  if (Object.keys(limits).length === 0) return pod;
  // For the pod as a whole, what its containers ask for comes before its limit.
  const total = containersTotal(mapAt(pod.spec), (container) => firstOf([mapAt(container, 'resources', 'requests')]));
  const sums = [...total]
    .filter(([name]) => name === 'cpu' || name === 'memory')
    .map(([name, amount]) => [name, formatQuantity(amount, name === 'cpu' ? 'decimal' : 'binary')] as const);
  return filledIn(pod, { spec: { resources: { requests: { ...limits, ...Object.fromEntries(sums) } } } });
}
