// Two manifests that differ only in what the server fills in or respells are the same object to it.
import { entriesOf, isList, isMap, type Json, type JsonMap, mapAt, stringAt, withoutKeys } from '../../../lib/json';
import { formatQuantity, type Quantity } from '../../../lib/kubernetes/quantity';
import { lazy } from '../../../lib/lazy';
import { builtInType, type Schema } from '../../../lib/schema/schema';
import { amountOf } from './values';

const FILE_MODE = { defaultMode: 0o644 };
const deviceCount = ({ allocationMode }: JsonMap): JsonMap =>
  allocationMode === 'All' ? {} : { allocationMode: 'ExactCount', count: 1 };

/** The server's defaults, by type, for the fields that cannot be updated. */
const DEFAULTS: Readonly<Record<string, JsonMap | ((written: JsonMap) => JsonMap)>> = {
  'apps.v1.StatefulSetSpec': { podManagementPolicy: 'OrderedReady' },
  'batch.v1.JobSpec': { completionMode: 'NonIndexed' },
  'batch.v1.PodFailurePolicyOnPodConditionsPattern': { status: 'True' },
  'core.v1.ConfigMapVolumeSource': FILE_MODE,
  'core.v1.Container': ({ image }) => ({
    imagePullPolicy: /:latest(@|$)|(^|\/)[^/:@]+$/.test(stringAt(image) ?? '') ? 'Always' : 'IfNotPresent',
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
  }),
  'core.v1.ContainerPort': { protocol: 'TCP' },
  'core.v1.DownwardAPIVolumeSource': FILE_MODE,
  'core.v1.HTTPGetAction': { path: '/', scheme: 'HTTP' },
  'core.v1.ObjectFieldSelector': { apiVersion: 'v1' },
  'core.v1.PersistentVolumeClaimSpec': { volumeMode: 'Filesystem' },
  'core.v1.PodSpec': ({ serviceAccount, serviceAccountName }) => ({
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    serviceAccount: serviceAccountName,
    serviceAccountName: serviceAccount,
    terminationGracePeriodSeconds: 30,
  }),
  'core.v1.Probe': { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  'core.v1.ProjectedVolumeSource': FILE_MODE,
  'core.v1.Secret': { type: 'Opaque' },
  'core.v1.SecretVolumeSource': FILE_MODE,
  'core.v1.ServiceAccountTokenProjection': { expirationSeconds: 3600 },
  'rbac.v1.RoleRef': { apiGroup: 'rbac.authorization.k8s.io' },
  'resource.v1.DeviceSubRequest': deviceCount,
  'resource.v1.ExactDeviceRequest': deviceCount,
  'scheduling.v1.PriorityClass': { preemptionPolicy: 'PreemptLowerPriority' },
  'storage.v1.StorageClass': { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
};

/** Where a written zero, false or empty string is kept, and not taken for an absent field. */
const ZERO_COUNTS = [
  'terminationGracePeriodSeconds',
  'defaultMode',
  'backoffLimitPerIndex',
  'completions',
  'runAsUser',
  'runAsGroup',
  'fsGroup',
  'tolerationSeconds',
  'storageClassName',
  'allowPrivilegeEscalation',
  'automountServiceAccountToken',
  'enableServiceLinks',
  'hostUsers',
  'optional',
  'privileged',
  'readOnlyRootFilesystem',
  'runAsNonRoot',
  'shareProcessNamespace',
];

const defaultsByType = lazy(
  () => new Map(Object.entries(DEFAULTS).map(([type, defaults]) => [builtInType(`io.k8s.api.${type}`), defaults])),
);

function saysNothing(key: string, value: Json): boolean {
  if (typeof value === 'object') return Object.keys(value ?? {}).length === 0;
  return !value && !ZERO_COUNTS.includes(key);
}

function shortestSpelling(amount: Quantity): string {
  const [binary, decimal] = [formatQuantity(amount, 'binary'), formatQuantity(amount)];
  return binary.length < decimal.length ? binary : decimal;
}

/** A value with defaults filled in, quantities in one spelling, and empty fields left out. */
export function storedForm(schema: Schema | undefined, value: Json): Json {
  if (schema?.type === 'quantity') return shortestSpelling(amountOf(value) ?? 0n);
  if (isList(value)) return value.map((element) => storedForm(schema?.child(0), element));
  if (!schema || !isMap(value)) return value;
  const fields = entriesOf(value).map(([key, child]) => [key, storedForm(schema.child(key), child)] as const);
  if (schema.children.values) return Object.fromEntries(fields);
  const written = Object.fromEntries(fields.filter(([key, child]) => !saysNothing(key, child)));
  const defaults = defaultsByType().get(schema);
  const filled = { ...(typeof defaults === 'function' ? defaults(written) : mapAt(defaults)), ...written };
  // A claim template's own kind and status are not part of the spec that holds it.
  return schema.child('metadata') ? withoutKeys(filled, ['apiVersion', 'kind', 'status']) : filled;
}
