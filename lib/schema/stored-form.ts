// Two manifests that differ only in what the server fills in or respells are the same object to it.
import type { Resource } from '../function';
import { entriesOf, isList, isMap, type Json, type JsonMap, mapAt, stringAt, withoutKeys, withValue } from '../json';
import { NAMESPACE, SECRET } from '../kubernetes/kinds';
import { isKind, labelsOf } from '../kubernetes/object';
import { amountOf, formatQuantity, type Quantity } from '../kubernetes/quantity';
import { namespaceLabels } from '../kubernetes/selector';
import { lazy } from '../lazy';
import { builtInType, type Schema } from './schema';

const FILE_MODE = { defaultMode: 0o644 };
const pullPolicyFor = (image: Json | undefined): string =>
  /:latest(@|$)|(^|\/)[^/:@]+$/.test(stringAt(image) ?? '') ? 'Always' : 'IfNotPresent';
const deviceCount = ({ allocationMode }: JsonMap): JsonMap =>
  allocationMode === 'All' ? {} : { allocationMode: 'ExactCount', count: 1 };

/** The server's defaults by type, as Kubernetes 1.34 has them in pkg/apis/GROUP/v1/defaults.go. */
const DEFAULTS: Readonly<Record<string, JsonMap | ((written: JsonMap) => JsonMap)>> = {
  'apps.v1.DeploymentSpec': { replicas: 1 },
  'apps.v1.ReplicaSetSpec': { replicas: 1 },
  'apps.v1.StatefulSetSpec': { podManagementPolicy: 'OrderedReady', replicas: 1 },
  'batch.v1.JobSpec': { completionMode: 'NonIndexed' },
  'batch.v1.PodFailurePolicyOnPodConditionsPattern': { status: 'True' },
  'core.v1.AzureDiskVolumeSource': { cachingMode: 'ReadWrite', fsType: 'ext4', kind: 'Shared' },
  'core.v1.ConfigMapVolumeSource': FILE_MODE,
  'core.v1.Container': ({ image }) => ({
    imagePullPolicy: pullPolicyFor(image),
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
  }),
  'core.v1.ContainerPort': { protocol: 'TCP' },
  'core.v1.DownwardAPIVolumeSource': FILE_MODE,
  'core.v1.FileKeySelector': { optional: false },
  'core.v1.HTTPGetAction': { path: '/', scheme: 'HTTP' },
  'core.v1.ImageVolumeSource': ({ reference }) => ({ pullPolicy: pullPolicyFor(reference) }),
  'core.v1.ISCSIVolumeSource': { iscsiInterface: 'default' },
  'core.v1.ObjectFieldSelector': { apiVersion: 'v1' },
  'core.v1.PersistentVolumeClaimSpec': { volumeMode: 'Filesystem' },
  'core.v1.PodSpec': ({ serviceAccount, serviceAccountName }) => ({
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    serviceAccount: serviceAccountName,
    serviceAccountName: serviceAccount,
    terminationGracePeriodSeconds: 30,
  }),
  'core.v1.Probe': { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  'core.v1.ProjectedVolumeSource': FILE_MODE,
  'core.v1.RBDVolumeSource': { keyring: '/etc/ceph/keyring', pool: 'rbd', user: 'admin' },
  'core.v1.ReplicationControllerSpec': { replicas: 1 },
  'core.v1.ResourceFieldSelector': { divisor: '0' },
  'core.v1.Secret': { type: 'Opaque' },
  'core.v1.SecretVolumeSource': FILE_MODE,
  'core.v1.ServiceAccountTokenProjection': { expirationSeconds: 3600 },
  'core.v1.ServicePort': ({ port }) => ({ protocol: 'TCP', targetPort: port }),
  'core.v1.ServiceSpec': { type: 'ClusterIP' },
  'core.v1.Volume': (written) => (Object.values(written).some(isMap) ? {} : { emptyDir: {} }),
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
  'mode',
  'priority',
  'backoffLimitPerIndex',
  'completions',
  'replicas',
  'runAsUser',
  'runAsGroup',
  'fsGroup',
  'tolerationSeconds',
  'storageClassName',
  'allowPrivilegeEscalation',
  'automountServiceAccountToken',
  'enableServiceLinks',
  'hostProcess',
  'hostUsers',
  'optional',
  'privileged',
  'readOnlyRootFilesystem',
  'runAsNonRoot',
  'setHostnameAsFQDN',
  'shareProcessNamespace',
];

/** Fields that are no pointers in the server's types, so that an empty one is the same as none. */
const PLAIN_STRUCTS = ['metadata', 'resources', 'spec', 'status'];

const typeNames = lazy(() => new Map(Object.keys(DEFAULTS).map((type) => [builtInType(`io.k8s.api.${type}`), type])));

/** What the server fills in where a value of a type, such as `core.v1.Container`, leaves it out. */
export function defaultsOf(type: string, written: JsonMap): JsonMap {
  const defaults = DEFAULTS[type];
  return typeof defaults === 'function' ? defaults(written) : mapAt(defaults);
}

function saysNothing(key: string, value: Json, schema: Schema | undefined): boolean {
  if (typeof value !== 'object') return !value && !ZERO_COUNTS.includes(key);
  const isPointer = isMap(value) && !schema?.children.values && !PLAIN_STRUCTS.includes(key);
  return !isPointer && Object.keys(value ?? {}).length === 0;
}

function shortestSpelling(amount: Quantity): string {
  const binary = formatQuantity(amount, 'binary');
  const decimal = formatQuantity(amount);
  return binary.length < decimal.length ? binary : decimal;
}

/** A value with defaults filled in, quantities in one spelling, and empty fields left out. */
export function storedForm(schema: Schema | undefined, value: Json): Json {
  if (schema?.type === 'quantity' && value !== null) return shortestSpelling(amountOf(value) ?? 0n);
  if (isList(value)) return value.map((element) => storedForm(schema?.child(0), element));
  if (!schema || !isMap(value)) return value;
  const fields = entriesOf(value).map(([key, child]) => [key, storedForm(schema.child(key), child)] as const);
  if (schema.children.values) return Object.fromEntries(fields);
  const written = Object.fromEntries(fields.filter(([key, child]) => !saysNothing(key, child, schema.child(key))));
  const filled = { ...defaultsOf(typeNames().get(schema) ?? '', written), ...written };
  // A claim template's own kind and status are not part of the spec that holds it.
  return schema.child('metadata') ? withoutKeys(filled, ['apiVersion', 'kind', 'status']) : filled;
}

/** A Secret's data as the server stores it, in base64: `stringData` wins. */
export function secretData({ data, stringData }: JsonMap): JsonMap {
  const encode = (text: Json): string => Buffer.from(stringAt(text) ?? '').toString('base64');
  const encoded = entriesOf(mapAt(stringData)).map(([key, text]) => [key, encode(text)] as const);
  return { ...mapAt(data), ...Object.fromEntries(encoded) };
}

export function storedLabels(resource: Resource): JsonMap {
  return isKind(resource, NAMESPACE) ? namespaceLabels(resource.name, resource.object) : labelsOf(resource.object);
}

/** The object with the changes that the server makes to what is written, and without any default. */
export function withWrittenFieldsStored(resource: Resource): JsonMap {
  const { object } = resource;
  if (isKind(resource, NAMESPACE)) return withValue(object, ['metadata', 'labels'], storedLabels(resource));
  if (!isKind(resource, SECRET) || !object.stringData) return object;
  return { ...withoutKeys(object, ['stringData']), data: secretData(object) };
}
