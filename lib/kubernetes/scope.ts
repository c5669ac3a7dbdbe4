import { type JsonMap, stringAt } from '../json';
import { CRD } from './kinds';
import { declaredKind, RESOURCE_GRAPH_DEFINITION, templatedCrds } from './kro';
import { type GroupKind, kindKey, type KubeObject } from './object';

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
  'workloads.x-k8s.io': 'ClusterEngineRuntimeProfile',
  'config.openshift.io': 'FeatureGate',
  'autoscaling.openshift.io': 'ClusterAutoscaler',

  'cert-manager.io': 'ClusterIssuer',
  'gateway.networking.k8s.io': 'GatewayClass',
  'snapshot.storage.k8s.io': 'VolumeSnapshotClass VolumeSnapshotContent',
};

/** Which kinds have no namespace. A kind that is not known is taken as namespaced. */
export class Scopes {
  private readonly clusterScoped = new Set(
    Object.entries(CLUSTER_SCOPED).flatMap(([group, kinds]) =>
      kinds.split(' ').map((kind) => kindKey({ group, kind })),
    ),
  );

  /** Learns from the CRDs and kro definitions among the objects, and from the CRDs that those definitions generate. */
  constructor(objects: readonly KubeObject[] = []) {
    for (const object of objects) {
      if (object.kind === CRD.kind) this.learnCrd(object);
      else if (object.kind === RESOURCE_GRAPH_DEFINITION.kind) this.learnDefinition(object);
    }
  }

  isClusterScoped(kind: GroupKind): boolean {
    return this.clusterScoped.has(kindKey(kind));
  }

  private learnCrd(crd: JsonMap): void {
    if (stringAt(crd, 'spec', 'scope') !== 'Cluster') return;
    const group = stringAt(crd, 'spec', 'group') ?? '';
    const kind = stringAt(crd, 'spec', 'names', 'kind') ?? '';
    this.clusterScoped.add(kindKey({ group, kind }));
  }

  private learnDefinition(definition: JsonMap): void {
    const declared = stringAt(definition, 'spec', 'schema', 'scope') === 'Cluster' && declaredKind(definition);
    if (declared) this.clusterScoped.add(kindKey(declared));
    for (const crd of templatedCrds(definition)) this.learnCrd(crd);
  }
}
