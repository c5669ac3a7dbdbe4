// The deprecations that the API server sends as warnings. A test compares them with those of a real one.
import type { FieldPath } from '../../../lib/field-path';
import { defineRules, warning } from '../../../lib/function';
import { isMap, type Json, type JsonMap, listAt, mapAt, own, stringAt, valueAt } from '../../../lib/json';
import { annotationsOf, type GroupKind, kindKey } from '../../../lib/kubernetes/object';
import type { Release } from '../../../lib/kubernetes/releases';
import { all } from './checks/combinators';
import type { Check, Cursor } from './checks/cursor';

export const DEPRECATED = defineRules('deprecated', {
  apiVersion: warning('The API version is served, but deprecated by Kubernetes or by its CRD.'),
  field: warning('A field, a value, an annotation or a volume plugin is deprecated, or no longer does anything.'),
  nodeLabel: warning('A selector names a deprecated label of nodes.'),
});

const VERSIONS: Readonly<Record<string, readonly [since: Release, instead: string]>> = {
  'v1 Endpoints': ['1.33', 'an EndpointSlice of discovery.k8s.io/v1'],
  'flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema': ['1.31', 'v1, since 1.32 removes it'],
  'flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration': ['1.31', 'v1, since 1.32 removes it'],
};

const NODE_LABELS: Readonly<Record<string, string>> = {
  'app.kubernetes.io/created-by': 'a label of your own',
  'beta.kubernetes.io/arch': 'kubernetes.io/arch',
  'beta.kubernetes.io/instance-type': 'node.kubernetes.io/instance-type',
  'beta.kubernetes.io/os': 'kubernetes.io/os',
  'failure-domain.beta.kubernetes.io/region': 'topology.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/zone': 'topology.kubernetes.io/zone',
  'node-role.kubernetes.io/master': 'node-role.kubernetes.io/control-plane',
  'scheduler.alpha.kubernetes.io/preferAvoidPods': 'taints and tolerations',
};

/** The release since which each does nothing. */
const VOLUME_PLUGINS: Readonly<Record<string, string>> = {
  cephfs: '1.31',
  flocker: '1.25',
  glusterfs: '1.26',
  photonPersistentDisk: '1.16',
  quobyte: '1.25',
  rbd: '1.31',
  scaleIO: '1.22',
  storageos: '1.25',
};

const POD_ANNOTATIONS: Readonly<Record<string, string>> = {
  'scheduler.alpha.kubernetes.io/critical-pod': 'priorityClassName',
  'security.alpha.kubernetes.io/sysctls': 'securityContext.sysctls',
  'security.alpha.kubernetes.io/unsafe-sysctls': 'securityContext.sysctls',
};

const EACH = '*';
const STORAGE_CLASS = 'volume.beta.kubernetes.io/storage-class';
const TERM_KEYS = ['matchExpressions', EACH, 'key'];

export function versionDeprecation(release: Release, apiVersion: string, kind: string): string | undefined {
  const [since, instead = ''] = own(VERSIONS, `${apiVersion} ${kind}`) ?? [];
  return since && release >= since ? `${kind} is deprecated in ${apiVersion}; use ${instead}.` : undefined;
}

function report(at: Cursor, message: string, ...path: FieldPath): void {
  at.rule = DEPRECATED.field;
  at.report(message, ...path);
}

function annotation(object: Json, at: Cursor, key: string, instead: string): void {
  if (own(annotationsOf(object), key) === undefined) return;
  report(at, `This annotation is deprecated; use ${instead}.`, 'metadata', 'annotations', key);
}

/** Runs a check on whatever is at a path, in which `*` is each element of a list. */
function within([step, ...rest]: readonly string[], check: Check): Check {
  if (step === undefined) return check;
  const next = within(rest, check);
  return (value, at) => {
    if (step === EACH) listAt(value).forEach((element, index) => at.enter(index, element, next));
    else if (isMap(value) && value[step] !== undefined) at.enter(step, value[step], next);
  };
}

const nodeLabel: Check = (label, at) => {
  const instead = own(NODE_LABELS, stringAt(label) ?? '');
  if (instead === undefined) return;
  at.rule = DEPRECATED.nodeLabel;
  at.report(`The node label ${stringAt(label) ?? ''} is deprecated; use ${instead}.`);
};

const nodeLabels: Check = (labels, at) => {
  for (const key in mapAt(labels)) at.enter(key, key, nodeLabel);
};

const volumePlugin =
  (...unwarned: readonly string[]): Check =>
  (volume, at) => {
    for (const plugin in mapAt(volume)) {
      const since = unwarned.includes(plugin) ? undefined : own(VOLUME_PLUGINS, plugin);
      if (since) report(at, `This volume plugin has not worked since Kubernetes ${since}. Use a CSI driver.`, plugin);
    }
  };

const podSpec = all(
  within(['nodeSelector'], nodeLabels),
  within(
    [
      'affinity',
      'nodeAffinity',
      'requiredDuringSchedulingIgnoredDuringExecution',
      'nodeSelectorTerms',
      EACH,
      ...TERM_KEYS,
    ],
    nodeLabel,
  ),
  within(
    ['affinity', 'nodeAffinity', 'preferredDuringSchedulingIgnoredDuringExecution', EACH, 'preference', ...TERM_KEYS],
    nodeLabel,
  ),
  within(['topologySpreadConstraints', EACH, 'topologyKey'], nodeLabel),
  within(['volumes', EACH], volumePlugin()),
  within(['volumes', EACH, 'gitRepo'], (_, at) =>
    report(
      at,
      'This volume plugin is deprecated, and off by default since Kubernetes 1.33. Clone in an init container.',
    ),
  ),
);

export const podDeprecations: Check<JsonMap> = (pod, at) => {
  at.enter('spec', pod.spec ?? {}, podSpec);
  const keys = Object.keys(annotationsOf(pod));
  if (keys.some((key) => key in POD_ANNOTATIONS)) {
    for (const [key, instead] of Object.entries(POD_ANNOTATIONS)) annotation(pod, at, key, instead);
  }
  if (keys.some((key) => key.includes('.security.'))) profileAnnotations(pod, at);
};

/** Beside the field that replaces it, such an annotation only serves older clusters, and the server says nothing. */
function profileAnnotations(pod: JsonMap, at: Cursor): void {
  const check = (holder: Json | undefined, key: string, field: string): void => {
    if (!valueAt(holder, 'securityContext', field)) annotation(pod, at, key, `securityContext.${field}`);
  };
  check(pod.spec, 'seccomp.security.alpha.kubernetes.io/pod', 'seccompProfile');
  const { type, localhostProfile } = mapAt(pod.spec, 'securityContext', 'appArmorProfile');
  const asAnnotated = {
    RuntimeDefault: 'runtime/default',
    Unconfined: 'unconfined',
    Localhost: `localhost/${stringAt(localhostProfile) ?? ''}`,
  };
  for (const container of [...listAt(pod.spec, 'initContainers'), ...listAt(pod.spec, 'containers')]) {
    const name = stringAt(container, 'name') ?? '';
    check(container, `container.seccomp.security.alpha.kubernetes.io/${name}`, 'seccompProfile');
    const key = `container.apparmor.security.beta.kubernetes.io/${name}`;
    if (annotationsOf(pod)[key] !== own(asAnnotated, stringAt(type) ?? '')) check(container, key, 'appArmorProfile');
  }
}

type KindDeprecations = (object: JsonMap, at: Cursor, release: Release) => void;

const service: KindDeprecations = (object, at, release) => {
  annotation(object, at, 'service.kubernetes.io/topology-aware-hints', 'service.kubernetes.io/topology-mode');
  const { type, clusterIP, externalIPs, trafficDistribution } = mapAt(object.spec);
  if (release >= '1.35' && trafficDistribution === 'PreferClose') {
    report(at, 'PreferClose is deprecated; use PreferSameZone.', 'spec', 'trafficDistribution');
  }
  if (release >= '1.36' && listAt(externalIPs).length > 0 && type !== 'ExternalName' && clusterIP !== 'None') {
    report(at, 'This field is deprecated, and a cluster may ignore it. Use a load balancer.', 'spec', 'externalIPs');
  }
};

const persistentVolume: KindDeprecations = (object, at) => {
  annotation(object, at, STORAGE_CLASS, 'spec.storageClassName');
  annotation(object, at, 'volume.beta.kubernetes.io/mount-options', 'spec.mountOptions');
  if (valueAt(object.spec, 'persistentVolumeReclaimPolicy') === 'Recycle') {
    report(at, 'Recycle is deprecated; provision volumes dynamically.', 'spec', 'persistentVolumeReclaimPolicy');
  }
  within(['spec'], volumePlugin('flocker', 'quobyte'))(object, at);
  within(['spec', 'nodeAffinity', 'required', 'nodeSelectorTerms', EACH, ...TERM_KEYS], nodeLabel)(object, at);
};

/** Nodes and CSIStorageCapacities have some too, but nobody keeps those in git. */
const BY_KIND: Readonly<Record<string, KindDeprecations>> = {
  Service: service,
  PersistentVolume: persistentVolume,
  PersistentVolumeClaim: (object, at) => annotation(object, at, STORAGE_CLASS, 'spec.storageClassName'),
  ServiceAccount(object, at, release) {
    if (release >= '1.32') annotation(object, at, 'kubernetes.io/enforce-mountable-secrets', 'separate namespaces');
  },
  'EndpointSlice.discovery.k8s.io'({ addressType }, at) {
    if (addressType === 'FQDN') report(at, 'FQDN is deprecated; use a Service of type ExternalName.', 'addressType');
  },
  'Ingress.networking.k8s.io'(object, at) {
    if (valueAt(object.spec, 'ingressClassName') !== undefined) return;
    annotation(object, at, 'kubernetes.io/ingress.class', 'spec.ingressClassName');
  },
  'RuntimeClass.node.k8s.io': within(['scheduling', 'nodeSelector'], nodeLabels),
  'StorageClass.storage.k8s.io': within(['allowedTopologies', EACH, 'matchLabelExpressions', EACH, 'key'], nodeLabel),
};

export function deprecationsOf(kind: GroupKind): KindDeprecations | undefined {
  return own(BY_KIND, kindKey(kind));
}
