// The objects of one group.
import type { Generated } from '../../lib/engine/outcome';
import { type JsonMap, withoutKeys } from '../../lib/json';
import type { ObjectMeta } from '../../lib/kubernetes/object';
import {
  COMPONENT_LABEL,
  GROUP_NAME_LABEL,
  PREFIX,
  ROLE_NAME_LABEL,
  WORKLOAD_API_VERSIONS,
  WORKLOAD_TYPE,
} from './api';
import { dependsOnAnnotation, waveAnnotation } from './dependencies';
import { discoveryData } from './discovery';
import { roleFacts } from './facts';
import type { Group } from './group';
import { serviceName, workloadName } from './names';
import type { Plan } from './plan';
import type { PlannedRole } from './planned-role';
import { commonLabels, finishedPod } from './pods/injection';
import type { Reporter } from './reporter';
import { hasService, isStateful, type Role } from './role';
import { rolloutFields } from './rollout';

export function groupObjects(group: Group, plan: Plan, reporter: Reporter): Generated[] {
  const { source } = reporter;
  const objects = plan.roles.flatMap((planned) => roleObjects(planned, group, plan, reporter));
  const metadata = (own?: JsonMap): ObjectMeta => {
    const annotations = { ...own, ...waveAnnotation(plan.ordering) };
    return { name: group.name, namespace: group.namespace, annotations };
  };
  const stateful = plan.roles.map(({ role }) => role).filter(isStateful);
  if (stateful.length > 0) {
    const data = discoveryData(group, stateful, reporter);
    const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata(), data };
    const text = `It lists the addresses of the stateful roles: ${stateful.map(({ name }) => name).join(', ')}.`;
    objects.push({ object, source, path: plan.spec.at('roles').path, facts: () => [{ text }] });
  }
  if (plan.gang) {
    const { apiVersion, annotations, spec, field, scheduler } = plan.gang;
    const object = { apiVersion, kind: 'PodGroup', metadata: metadata(annotations), spec };
    const text = `It makes ${scheduler} start all the pods of the group together.`;
    objects.push({ object, source, path: field.path, facts: () => [{ text, site: { on: source, path: field.path } }] });
  }
  return objects;
}

function roleObjects(planned: PlannedRole, group: Group, plan: Plan, { source }: Reporter): Generated[] {
  const { role, pods, runtimes } = planned;
  const { namespace } = group;
  const { path } = role.field;
  const labels = commonLabels(group, role);
  const annotations = {
    ...withoutKeys(role.field.at('annotations').map, [WORKLOAD_TYPE]),
    [`${PREFIX}role-size`]: String(role.replicas),
    ...waveAnnotation(plan.ordering, role),
  };
  const object = {
    apiVersion: WORKLOAD_API_VERSIONS[role.kind],
    kind: role.kind,
    metadata: {
      name: workloadName(group, role),
      namespace,
      labels: { ...role.field.at('labels').map, ...labels },
      annotations: { ...annotations, ...dependsOnAnnotation(plan.ordering, group, role) },
    },
    spec: workloadSpec(
      group,
      role,
      pods.map((pod) => finishedPod(pod, planned, group, plan)),
    ),
  };
  const inputs = runtimes.map(({ profile }) => profile);
  const workload = { object, source, path, inputs, facts: () => roleFacts(planned, source) };
  if (!hasService(role)) return [workload];
  const metadata = { name: serviceName(group, role), namespace, labels, annotations };
  return [
    workload,
    { object: { apiVersion: 'v1', kind: 'Service', metadata, spec: serviceSpec(group, role) }, source, path },
  ];
}

function workloadSpec(group: Group, role: Role, [template, workerTemplate]: readonly JsonMap[]): JsonMap {
  const { kind, replicas, size, field, isStandIn } = role;
  if (kind === 'LeaderWorkerSet') {
    const leaderWorkerTemplate = {
      size,
      restartPolicy: restartPolicyOf(role),
      leaderTemplate: template,
      workerTemplate,
    };
    return { replicas, ...rolloutFields(role), leaderWorkerTemplate };
  }
  const isStatefulSet = kind === 'StatefulSet';
  const policy = (isStandIn ? field.at('podManagementPolicy').text : undefined) ?? 'Parallel';
  return {
    replicas,
    ...(isStatefulSet ? { serviceName: serviceName(group, role), podManagementPolicy: policy } : {}),
    minReadySeconds: isStatefulSet || isStandIn ? field.at('minReadySeconds').value : undefined,
    ...rolloutFields(role),
    selector: { matchLabels: commonLabels(group, role) },
    template,
  };
}

function restartPolicyOf({ restartPolicy, leaderWorker }: Role): string {
  const recreates = restartPolicy.isSet ? restartPolicy.text !== 'None' : leaderWorker.isSet;
  return recreates ? 'RecreateGroupOnPodRestart' : 'None';
}

function serviceSpec(group: Group, { name, kind, leaderWorker }: Role): JsonMap {
  const leadersOnly = kind === 'LeaderWorkerSet' && leaderWorker.at('sharedServiceSelection').text !== 'All';
  return {
    type: 'ClusterIP',
    clusterIP: 'None',
    publishNotReadyAddresses: true,
    selector: {
      [GROUP_NAME_LABEL]: group.name,
      [ROLE_NAME_LABEL]: name,
      ...(leadersOnly ? { [COMPONENT_LABEL]: 'leader' } : {}),
    },
  };
}
