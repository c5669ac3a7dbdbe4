// What kubernetes-models does not say about its own types. A test compares the result with a real server's OpenAPI.
import type { JsonMap } from '../lib/json';
import { ANYTHING, CORE, core, listOf, MACHINERY, STRING } from './builtin-additions';

const EXTENSIONS = 'io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1';
const TIME = { type: 'string', format: 'date-time' };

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
