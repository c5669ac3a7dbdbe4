// The fleet as precast reads it.
import {
  appLabels,
  clusterQueue,
  deployment,
  LEADER_PROBE,
  limitRange,
  namespace,
  RESOURCE_FLAVOR,
  serverPod,
  service,
  verticalPodAutoscaler,
  volcanoQueue,
  WORKER_MEMORY,
} from './manifests';
import { documents, indent, toYaml } from './text';

const GO_TEMPLATE_VARS = {
  mode: '{{ .mode }}',
  model: '{{ .model }}',
  tp: '{{ .tp }}',
  maxRunning: '{{ .max_running }}',
};

const roleBasedGroup = (teamName, { model, roles }) => `apiVersion: workloads.x-k8s.io/v1alpha1
kind: RoleBasedGroup
metadata:
  name: inference
  namespace: ${teamName}
spec:
  roleTemplates:
    - name: server
      template:
${indent(serverPod(GO_TEMPLATE_VARS), 8)}
  roles:
${indent(roles.map((each) => role(model, each)).join('\n'), 4)}`;

const role = (model, { name, replicas, size, tp, maxRunning }) => `- name: ${name}
  replicas: ${replicas}
  workload:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
  templateRef:
    name: server
    vars:
      mode: ${name}
      model: ${model}
      tp: "${tp}"
      max_running: "${maxRunning}"
  leaderWorkerSet:
    size: ${size}
    patchLeaderTemplate:
      spec:
        containers:
          - name: sglang
${indent(LEADER_PROBE, 12)}
    patchWorkerTemplate:
      spec:
        containers:
          - name: sglang
            resources:
              requests:
                ${WORKER_MEMORY}`;

const VPA_DECORATOR = `apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: deployment-vpas
spec:
  schema:
    apiVersion: v1
    group: example.com
    kind: VpaDecorator
  resources:
    - id: deployments
      externalRef:
        apiVersion: apps/v1
        kind: DeploymentList
        namespaceSelector:
          matchLabels:
            enable-vpa-recommendation: "true"
    - id: vpas
      forEach: \${ deployments.filter(d, d.spec.replicas > 0) }
      template:
${indent(verticalPodAutoscaler('${each.metadata.namespace}', '${each.metadata.name}'), 8)}`;

const LIMIT_RANGE_DECORATOR = `apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: namespace-limits
spec:
  schema:
    apiVersion: v1
    group: example.com
    kind: LimitRangeDecorator
  resources:
    - id: namespaces
      externalRef:
        apiVersion: v1
        kind: NamespaceList
    - id: limitranges
      forEach: \${ namespaces }
      template:
${indent(limitRange('${each.metadata.name}'), 8)}`;

function teamFile(team) {
  const deployments = team.apps.map((app) =>
    deployment(team.name, app, {
      labels: (width) => indent(appLabels(team.name, app), width),
      resources: (width) => indent(toYaml(app.resources), width),
    }),
  );
  const roleGroups = team.inference ? [roleBasedGroup(team.name, team.inference)] : [];
  return documents([namespace(team), ...deployments, service(team.name), ...roleGroups]);
}

export function sourceFiles(fleet) {
  const manifests = {
    'platform/kueue.yaml': documents([RESOURCE_FLAVOR, ...fleet.clusterQueues.map(clusterQueue)]),
    'platform/volcano.yaml': documents(fleet.volcanoQueues.map(volcanoQueue)),
    'platform/decorators.yaml': documents([VPA_DECORATOR, LIMIT_RANGE_DECORATOR]),
    ...Object.fromEntries(fleet.teams.map((team) => [`teams/${team.name}.yaml`, teamFile(team)])),
  };
  const kustomization = {
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    resources: Object.keys(manifests),
  };
  return { ...manifests, 'kustomization.yaml': documents([toYaml(kustomization)]) };
}
