// The objects of one group. Follows rbg v0.8.0-alpha.5, pkg/reconciler.
import type { Fact, Generated, Resource } from '../../lib/function';
import { type JsonMap, showValue, withoutKeys } from '../../lib/json';
import type { ObjectMeta } from '../../lib/kubernetes/object';
import { compareText } from '../../lib/text';
import type { GroupPlan } from './plan';
import { discoveryData } from './pods/discovery';
import { commonLabels, finishedPod, type PlannedRole } from './pods/injection';
import {
  COMPONENT_LABEL,
  GROUP_NAME_LABEL,
  PREFIX,
  ROLE_NAME_LABEL,
  WORKLOAD_API_VERSIONS,
  WORKLOAD_TYPE,
} from './spec/api';
import { dependsOnAnnotation, waveAnnotation } from './spec/dependencies';
import type { Field } from './spec/field';
import type { Group } from './spec/group';
import { serviceName, workloadName } from './spec/names';
import type { GroupReporter } from './spec/reporter';
import { hasService, isStateful, type Role } from './spec/role';
import { rolloutFields } from './spec/rollout';
import type { RenderedPod } from './templates/rendering';

const VALUE_WIDTH = 200;

type Line = readonly [text: string, field: Field];

export function groupObjects(group: Group, plan: GroupPlan, reporter: GroupReporter): Generated[] {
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

function roleObjects(planned: PlannedRole, group: Group, plan: GroupPlan, { source }: GroupReporter): Generated[] {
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

/** What `precast explain` says about a workload. */
function roleFacts({ role, pods, runtimes }: PlannedRole, source: Resource): Fact[] {
  const template = role.templateRef.at('name').text;
  const lines: Line[] = [
    [`Role "${role.name}"${role.isStandIn ? `, whose RoleInstanceSet becomes a ${role.kind}` : ''}.`, role.field],
    ...pods.slice(0, 1).map((pod): Line => [template ? `Template "${template}".` : 'An inline template.', pod.origin]),
    ...variableLines(pods),
    ...[...new Set(pods.flatMap(({ patches }) => patches))].map((patch): Line => [`Patched by ${patch.key}.`, patch]),
  ];
  return [
    ...lines.map(([text, { path }]) => ({ text, site: { on: source, path } })),
    ...runtimes.map(({ profile }) => ({ text: `Runtime profile "${profile.name}".`, site: { on: profile } })),
  ];
}

/** A variable that leader and worker share is listed once. */
function variableLines(pods: readonly RenderedPod[]): Line[] {
  const lines = pods.flatMap(({ part, variables }, index) =>
    [...variables].flatMap(([name, { field, layer }]): Line[] => {
      const isShared = pods.every((other) => other.variables.get(name)?.layer === layer);
      const state = field.isSet ? `= ${showValue(field.value, VALUE_WIDTH)}, set` : 'is unset';
      return isShared && index > 0
        ? []
        : [[`Variable ${name} ${state} by ${layer}${isShared ? '' : `, for the ${part}`}.`, field]];
    }),
  );
  return lines.sort(([a], [b]) => compareText(a, b));
}
