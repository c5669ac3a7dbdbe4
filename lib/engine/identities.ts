import type { Resource, Role } from '../function';
import { stringAt, withValue } from '../json';
import { identityOf } from '../kubernetes/identity';
import { CRD } from '../kubernetes/kinds';
import { declaredKind, RESOURCE_GRAPH_DEFINITION, templatedCrds } from '../kubernetes/kro';
import { annotationsOf, type GroupKind, kindKey, type KubeObject, parseApiVersion } from '../kubernetes/object';
import { definedKind } from '../schema/crd';
import { GENERATED_BY, isLocalConfig, SKIP, SOURCE, withoutMarks } from './annotations';

/** The built-in cluster-scoped kinds, those of the systems that precast knows, and a few that most clusters have. */
const CLUSTER_SCOPED: Readonly<Record<string, string>> = {
  '': 'Namespace Node PersistentVolume ComponentStatus',
  'admissionregistration.k8s.io':
    'MutatingWebhookConfiguration ValidatingWebhookConfiguration MutatingAdmissionPolicy ' +
    'MutatingAdmissionPolicyBinding ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding',
  'apiextensions.k8s.io': 'CustomResourceDefinition',
  'apiregistration.k8s.io': 'APIService',
  'certificates.k8s.io': 'CertificateSigningRequest ClusterTrustBundle',
  'flowcontrol.apiserver.k8s.io': 'FlowSchema PriorityLevelConfiguration',
  'networking.k8s.io': 'IngressClass IPAddress ServiceCIDR',
  'node.k8s.io': 'RuntimeClass',
  'rbac.authorization.k8s.io': 'ClusterRole ClusterRoleBinding',
  'resource.k8s.io': 'DeviceClass DeviceTaintRule ResourceSlice',
  'scheduling.k8s.io': 'PriorityClass',
  'storage.k8s.io': 'CSIDriver CSINode StorageClass VolumeAttachment VolumeAttributesClass',

  'kueue.x-k8s.io':
    'AdmissionCheck ClusterQueue Cohort MultiKueueCluster MultiKueueConfig ProvisioningRequestConfig ' +
    'ResourceFlavor Topology WorkloadPriorityClass',
  'kro.run': 'ResourceGraphDefinition',
  'scheduling.volcano.sh': 'Queue',
  'trainer.kubeflow.org': 'ClusterTrainingRuntime',
  'workloads.x-k8s.io': 'ClusterEngineRuntimeProfile',
  'config.openshift.io': 'FeatureGate',
  'autoscaling.openshift.io': 'ClusterAutoscaler',

  'cert-manager.io': 'ClusterIssuer',
  'gateway.networking.k8s.io': 'GatewayClass',
  'snapshot.storage.k8s.io': 'VolumeSnapshotClass VolumeSnapshotContent',
};

/** Works out what identifies an object, given the scope of each kind. */
export class Identities {
  private readonly clusterScoped: ReadonlySet<string>;
  private unnamed = 0;

  constructor(
    objects: readonly KubeObject[],
    readonly defaultNamespace?: string,
  ) {
    this.clusterScoped = clusterScopedKinds(objects);
  }

  isClusterScoped(kind: GroupKind): boolean {
    return this.clusterScoped.has(kindKey(kind));
  }

  keyOf(kind: GroupKind, name: string, namespace = ''): string {
    return identityOf(kind, { name, namespace: this.isClusterScoped(kind) ? '' : namespace });
  }

  /** The object with the default namespace, if it needs one. */
  placed(object: KubeObject): KubeObject {
    if (this.defaultNamespace === undefined || object.metadata.namespace) return object;
    const kind = { group: parseApiVersion(object.apiVersion).group, kind: object.kind };
    if (this.isClusterScoped(kind)) return object;
    return withValue(object, ['metadata', 'namespace'], this.defaultNamespace);
  }

  resourceOf(written: KubeObject, role: Role): Resource {
    const { group, version } = parseApiVersion(written.apiVersion);
    const kind = { group, kind: written.kind };
    const annotations = annotationsOf(written);
    const name = written.metadata.name ?? '';
    // kustomize's `namespace:` reaches cluster-scoped custom resources too. The server ignores it there.
    const clusterScoped = this.isClusterScoped(kind);
    const namespace = clusterScoped ? '' : (written.metadata.namespace ?? '');
    const object = withoutMarks(written);
    return {
      object: clusterScoped ? withValue(object, ['metadata', 'namespace'], undefined) : object,
      group,
      version,
      kind: written.kind,
      name,
      namespace,
      // The server names each `generateName` object, so no two are the same.
      key: identityOf(kind, { name: name === '' ? `#${this.unnamed++}` : name, namespace }),
      role,
      skip: annotations[SKIP] === 'true' || annotations[SKIP] === true,
      local: role === 'item' && isLocalConfig(written),
      generatedBy: stringAt(annotations[GENERATED_BY]),
      sourceKind: stringAt(annotations[SOURCE])?.split('/', 1)[0],
    };
  }
}

/** By `kindKey`: the well-known ones, and those that the objects define. A kind that is not known is namespaced. */
function clusterScopedKinds(objects: readonly KubeObject[]): Set<string> {
  const definitions = objects.filter(({ kind }) => kind === RESOURCE_GRAPH_DEFINITION.kind);
  const crds = [...objects.filter(({ kind }) => kind === CRD.kind), ...definitions.flatMap(templatedCrds)];
  const kinds = [
    ...Object.entries(CLUSTER_SCOPED).flatMap(([group, names]) => names.split(' ').map((kind) => ({ group, kind }))),
    ...crds.filter((crd) => stringAt(crd, 'spec', 'scope') === 'Cluster').map(definedKind),
    ...definitions.filter(({ spec }) => stringAt(spec, 'schema', 'scope') === 'Cluster').map(declaredKind),
  ];
  return new Set(kinds.filter((kind) => kind !== undefined).map(kindKey));
}
