// What kubernetes-models does not say about Kubernetes 1.34. A test compares the result with a real server's OpenAPI.
import type { JsonMap } from '../lib/json';

const CORE = 'io.k8s.api.core.v1';
const MACHINERY = 'io.k8s.apimachinery.pkg';
const EXTENSIONS = 'io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1';

const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };
const TIME = { type: 'string', format: 'date-time' };
const STRING = { type: 'string' };
const INT32 = { type: 'integer', format: 'int32' };

const core = (type: string): JsonMap => ({ $ref: `${CORE}.${type}` });
const listOf = (items: JsonMap): JsonMap => ({ type: 'array', items });
const object = (required: JsonMap, optional: JsonMap = {}): JsonMap => ({
  type: 'object',
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

/** Types that decode themselves, so that their fields say nothing about their JSON. */
export const IRREGULAR_TYPES: Readonly<Record<string, JsonMap>> = {
  [`${MACHINERY}.api.resource.Quantity`]: { 'x-kubernetes-int-or-string': true, format: 'quantity' },
  [`${MACHINERY}.util.intstr.IntOrString`]: { 'x-kubernetes-int-or-string': true, format: 'int32' },
  [`${MACHINERY}.apis.meta.v1.Time`]: TIME,
  [`${MACHINERY}.apis.meta.v1.MicroTime`]: TIME,
  [`${MACHINERY}.apis.meta.v1.FieldsV1`]: ANYTHING,
  [`${MACHINERY}.runtime.RawExtension`]: ANYTHING,
  [`${EXTENSIONS}.JSON`]: ANYTHING,
  [`${EXTENSIONS}.JSONSchemaPropsOrArray`]: ANYTHING,
  [`${EXTENSIONS}.JSONSchemaPropsOrBool`]: ANYTHING,
  [`${EXTENSIONS}.JSONSchemaPropsOrStringArray`]: ANYTHING,
  [`${EXTENSIONS}.CustomResourceSubresourceStatus`]: { type: 'object' },
};

export const NEWER_TYPES: Readonly<Record<string, JsonMap>> = {
  [`${CORE}.ContainerExtendedResourceRequest`]: object({
    containerName: STRING,
    requestName: STRING,
    resourceName: STRING,
  }),
  [`${CORE}.ContainerRestartRule`]: object({ action: STRING }, { exitCodes: core('ContainerRestartRuleOnExitCodes') }),
  [`${CORE}.ContainerRestartRuleOnExitCodes`]: object({ operator: STRING }, { values: listOf(INT32) }),
  [`${CORE}.FileKeySelector`]: object(
    { key: STRING, path: STRING, volumeName: STRING },
    { optional: { type: 'boolean' } },
  ),
  [`${CORE}.PodCertificateProjection`]: object(
    { keyType: STRING, signerName: STRING },
    { certificateChainPath: STRING, credentialBundlePath: STRING, keyPath: STRING, maxExpirationSeconds: INT32 },
  ),
  [`${CORE}.PodExtendedResourceClaimStatus`]: object({
    requestMappings: listOf(core('ContainerExtendedResourceRequest')),
    resourceClaimName: STRING,
  }),
};

/** Fields that the package lacks, or declares in a way of its own. */
export const FIELDS: Readonly<Record<string, JsonMap>> = {
  'io.k8s.api.apps.v1.StatefulSetSpec': { volumeClaimTemplates: listOf(core('PersistentVolumeClaim')) },
  [`${CORE}.Container`]: { restartPolicyRules: listOf(core('ContainerRestartRule')) },
  [`${CORE}.EphemeralContainer`]: { restartPolicyRules: listOf(core('ContainerRestartRule')) },
  [`${CORE}.EnvVarSource`]: { fileKeyRef: core('FileKeySelector') },
  [`${CORE}.PodSpec`]: { hostnameOverride: STRING },
  [`${CORE}.PodStatus`]: { extendedResourceClaimStatus: core('PodExtendedResourceClaimStatus') },
  [`${CORE}.VolumeProjection`]: { podCertificate: core('PodCertificateProjection') },
};

/** The keys that a CRD declares for the lists of a pod template that it embeds. Built-in kinds do not enforce them. */
export const LIST_KEYS: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>> = {
  [`${CORE}.Container`]: {
    env: ['name'],
    ports: ['containerPort', 'protocol'],
    volumeDevices: ['devicePath'],
    volumeMounts: ['mountPath'],
  },
  [`${CORE}.PodSpec`]: {
    containers: ['name'],
    hostAliases: ['ip'],
    imagePullSecrets: ['name'],
    initContainers: ['name'],
    resourceClaims: ['name'],
    schedulingGates: ['name'],
    topologySpreadConstraints: ['topologyKey', 'whenUnsatisfiable'],
    volumes: ['name'],
  },
};
