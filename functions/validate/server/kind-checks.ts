import { RBAC_GROUP } from '../../../lib/kubernetes/kinds';
import { namespace, priorityClass, runtimeClass, webhookConfiguration } from './kinds/cluster';
import { configMap, secret } from './kinds/configuration';
import { customResourceDefinition } from './kinds/crd';
import { deviceClass, resourceClaim, resourceClaimTemplate } from './kinds/devices';
import { cronJob, job } from './kinds/jobs';
import { ingress, ingressClass, networkPolicy } from './kinds/networking';
import { limitRange, resourceQuota } from './kinds/quotas';
import { clusterRole, clusterRoleBinding, role, roleBinding } from './kinds/rbac';
import { autoscaler, disruptionBudget } from './kinds/scaling';
import { service } from './kinds/service';
import { persistentVolume, persistentVolumeClaim, storageClass, volumeAttributesClass } from './kinds/storage';
import { daemonSet, deployment, podTemplate, replicaSet, replicationController, statefulSet } from './kinds/workloads';
import type { Check } from './place';

/** The rules in the server's code for each built-in kind, but for those on metadata and pod templates. */
export const KIND_CHECKS: ReadonlyMap<string, Check> = new Map([
  ['ConfigMap', configMap],
  ['LimitRange', limitRange],
  ['Namespace', namespace],
  ['PersistentVolume', persistentVolume],
  ['PersistentVolumeClaim', persistentVolumeClaim],
  ['PodTemplate', podTemplate],
  ['ReplicationController', replicationController],
  ['ResourceQuota', resourceQuota],
  ['Secret', secret],
  ['Service', service],
  ['DaemonSet.apps', daemonSet],
  ['Deployment.apps', deployment],
  ['ReplicaSet.apps', replicaSet],
  ['StatefulSet.apps', statefulSet],
  ['CronJob.batch', cronJob],
  ['Job.batch', job],
  ['HorizontalPodAutoscaler.autoscaling', autoscaler],
  ['PodDisruptionBudget.policy', disruptionBudget],
  ['Ingress.networking.k8s.io', ingress],
  ['IngressClass.networking.k8s.io', ingressClass],
  ['NetworkPolicy.networking.k8s.io', networkPolicy],
  [`ClusterRole.${RBAC_GROUP}`, clusterRole],
  [`ClusterRoleBinding.${RBAC_GROUP}`, clusterRoleBinding],
  [`Role.${RBAC_GROUP}`, role],
  [`RoleBinding.${RBAC_GROUP}`, roleBinding],
  ['CustomResourceDefinition.apiextensions.k8s.io', customResourceDefinition],
  ['MutatingWebhookConfiguration.admissionregistration.k8s.io', webhookConfiguration],
  ['ValidatingWebhookConfiguration.admissionregistration.k8s.io', webhookConfiguration],
  ['PriorityClass.scheduling.k8s.io', priorityClass],
  ['RuntimeClass.node.k8s.io', runtimeClass],
  ['StorageClass.storage.k8s.io', storageClass],
  ['VolumeAttributesClass.storage.k8s.io', volumeAttributesClass],
  ['DeviceClass.resource.k8s.io', deviceClass],
  ['ResourceClaim.resource.k8s.io', resourceClaim],
  ['ResourceClaimTemplate.resource.k8s.io', resourceClaimTemplate],
]);
