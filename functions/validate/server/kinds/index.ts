import { RBAC_GROUP } from '../../../../lib/kubernetes/kinds';
import type { Check } from '../checks/cursor';
import { namespace, priorityClass, runtimeClass, webhookConfiguration } from './cluster';
import { configMap, secret } from './configuration';
import { customResourceDefinition } from './crd';
import { deviceClass, resourceClaim, resourceClaimTemplate } from './devices';
import { cronJob, job } from './jobs';
import { ingress, ingressClass, networkPolicy } from './networking';
import { limitRange, resourceQuota } from './quotas';
import { clusterRole, clusterRoleBinding, role, roleBinding } from './rbac';
import { autoscaler, disruptionBudget } from './scaling';
import { service } from './service';
import { persistentVolume, persistentVolumeClaim, storageClass, volumeAttributesClass } from './storage';
import { daemonSet, deployment, podTemplate, replicaSet, replicationController, statefulSet } from './workloads';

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
