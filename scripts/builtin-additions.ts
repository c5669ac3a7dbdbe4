// The types of Kubernetes 1.34 that kubernetes-models is too old to have. A test compares them with a real server's.
import type { JsonMap } from '../lib/json';

export const CORE = 'io.k8s.api.core.v1';
const DEVICES = 'io.k8s.api.resource.v1';
const STORAGE = 'io.k8s.api.storage.v1';
export const MACHINERY = 'io.k8s.apimachinery.pkg';

export const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };
const BOOLEAN = { type: 'boolean' };
const INT32 = { type: 'integer', format: 'int32' };
const INT64 = { type: 'integer', format: 'int64' };
const METADATA = { $ref: `${MACHINERY}.apis.meta.v1.ObjectMeta` };
export const STRING = { type: 'string' };

export const core = (type: string): JsonMap => ({ $ref: `${CORE}.${type}` });
const device = (type: string): JsonMap => ({ $ref: `${DEVICES}.${type}` });
export const listOf = (items: JsonMap): JsonMap => ({ type: 'array', items });
const mapOf = (additionalProperties: JsonMap): JsonMap => ({ type: 'object', additionalProperties });
const object = (required: JsonMap, optional: JsonMap = {}): JsonMap => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
const kind = (fields: JsonMap): JsonMap =>
  object({}, { apiVersion: STRING, kind: STRING, metadata: METADATA, ...fields });

const POD_TYPES = {
  ContainerExtendedResourceRequest: object({ containerName: STRING, requestName: STRING, resourceName: STRING }),
  ContainerRestartRule: object({ action: STRING }, { exitCodes: core('ContainerRestartRuleOnExitCodes') }),
  ContainerRestartRuleOnExitCodes: object({ operator: STRING }, { values: listOf(INT32) }),
  FileKeySelector: object({ key: STRING, path: STRING, volumeName: STRING }, { optional: BOOLEAN }),
  PodCertificateProjection: object(
    { keyType: STRING, signerName: STRING },
    { certificateChainPath: STRING, credentialBundlePath: STRING, keyPath: STRING, maxExpirationSeconds: INT32 },
  ),
  PodExtendedResourceClaimStatus: object({
    requestMappings: listOf(core('ContainerExtendedResourceRequest')),
    resourceClaimName: STRING,
  }),
};

const REQUEST_OPTIONS = {
  allocationMode: STRING,
  capacity: device('CapacityRequirements'),
  count: INT64,
  selectors: listOf(device('DeviceSelector')),
  tolerations: listOf(device('DeviceToleration')),
};

/** Dynamic resource allocation: what people write. Drivers write ResourceSlices, and the scheduler a claim's status. */
const DEVICE_TYPES = {
  CapacityRequirements: object({}, { requests: mapOf({ $ref: `${MACHINERY}.api.resource.Quantity` }) }),
  CELDeviceSelector: object({ expression: STRING }),
  DeviceClaim: object(
    {},
    {
      config: listOf(device('DeviceClaimConfiguration')),
      constraints: listOf(device('DeviceConstraint')),
      requests: listOf(device('DeviceRequest')),
    },
  ),
  DeviceClaimConfiguration: object({}, { opaque: device('OpaqueDeviceConfiguration'), requests: listOf(STRING) }),
  DeviceClass: kind({ spec: device('DeviceClassSpec') }),
  DeviceClassConfiguration: object({}, { opaque: device('OpaqueDeviceConfiguration') }),
  DeviceClassSpec: object(
    {},
    {
      config: listOf(device('DeviceClassConfiguration')),
      extendedResourceName: STRING,
      selectors: listOf(device('DeviceSelector')),
    },
  ),
  DeviceConstraint: object({}, { distinctAttribute: STRING, matchAttribute: STRING, requests: listOf(STRING) }),
  DeviceRequest: object(
    { name: STRING },
    { exactly: device('ExactDeviceRequest'), firstAvailable: listOf(device('DeviceSubRequest')) },
  ),
  DeviceSelector: object({}, { cel: device('CELDeviceSelector') }),
  DeviceSubRequest: object({ deviceClassName: STRING, name: STRING }, REQUEST_OPTIONS),
  DeviceToleration: object(
    {},
    { effect: STRING, key: STRING, operator: STRING, tolerationSeconds: INT64, value: STRING },
  ),
  ExactDeviceRequest: object({ deviceClassName: STRING }, { adminAccess: BOOLEAN, ...REQUEST_OPTIONS }),
  OpaqueDeviceConfiguration: object({ driver: STRING, parameters: { $ref: `${MACHINERY}.runtime.RawExtension` } }),
  ResourceClaim: kind({ spec: device('ResourceClaimSpec'), status: device('ResourceClaimStatus') }),
  ResourceClaimSpec: object({}, { devices: device('DeviceClaim') }),
  ResourceClaimStatus: { type: 'object', ...ANYTHING },
  ResourceClaimTemplate: kind({ spec: device('ResourceClaimTemplateSpec') }),
  ResourceClaimTemplateSpec: object({ spec: device('ResourceClaimSpec') }, { metadata: METADATA }),
};

function inPackage(prefix: string, types: Readonly<Record<string, JsonMap>>): Record<string, JsonMap> {
  return Object.fromEntries(Object.entries(types).map(([name, type]) => [`${prefix}.${name}`, type]));
}

export const NEWER_TYPES: Readonly<Record<string, JsonMap>> = {
  ...inPackage(CORE, POD_TYPES),
  ...inPackage(DEVICES, DEVICE_TYPES),
  [`${STORAGE}.VolumeAttributesClass`]: kind({ driverName: STRING, parameters: mapOf(STRING) }),
};

export const NEWER_KINDS: Readonly<Record<string, string>> = {
  'resource.k8s.io/v1 DeviceClass': `${DEVICES}.DeviceClass`,
  'resource.k8s.io/v1 ResourceClaim': `${DEVICES}.ResourceClaim`,
  'resource.k8s.io/v1 ResourceClaimTemplate': `${DEVICES}.ResourceClaimTemplate`,
  'storage.k8s.io/v1 VolumeAttributesClass': `${STORAGE}.VolumeAttributesClass`,
};
