// The Helm chart that a user would write instead, to get the same final objects.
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

// actions('$team').name is the text "{{ $team.name }}".
const actions = (variable) => new Proxy({}, { get: (_, field) => `{{ ${variable}.${field} }}` });
const $team = actions('$team');
const $app = actions('$app');
const $role = actions('$role');
const $queue = actions('$queue');

const nindent = (pipeline) => (width) => indent(`{{- ${pipeline} | nindent ${width} }}`, width);
const define = (name, body) => `{{- define "${name}" -}}\n${body}\n{{- end }}`;
const within = (action, body) => `{{- ${action} }}\n${body}\n{{- end }}`;
const perTeam = (body) => within('range $team := .Values.teams', body);
const perApp = (body) => perTeam(within('range $app := $team.apps', body));
const perRole = (body) => perTeam(within('with $team.inference', within('range $role := .roles', body)));

const localQueue = (team) => `apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: ${team.name}
  labels:
    kueue.x-k8s.io/auto-generated: "true"
spec:
  clusterQueue: ${team.group}`;

const includeServerPod = nindent('include "fleet.serverPod" (dict "team" $team "role" $role)');

const LEADER_WORKER_SET = `apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: inference-${$role.name}
  namespace: ${$team.name}
spec:
  replicas: ${$role.replicas}
  leaderWorkerTemplate:
    size: ${$role.size}
    leaderTemplate:
${includeServerPod(6)}
${indent(LEADER_PROBE, 12)}
    workerTemplate:
${includeServerPod(6)}
${indent(WORKER_MEMORY, 16)}`;

function chartTemplates() {
  const podVars = {
    mode: '{{ .role.name }}',
    model: '{{ .team.inference.model }}',
    tp: '{{ .role.tp }}',
    maxRunning: '{{ .role.maxRunning }}',
  };
  const blocks = {
    labels: nindent('include "fleet.labels" (dict "team" $team "app" $app)'),
    resources: nindent('toYaml $app.resources'),
  };
  return {
    '_helpers.tpl': [
      define('fleet.labels', appLabels('{{ .team.name }}', actions('.app'))),
      define('fleet.serverPod', serverPod(podVars)),
    ].join('\n\n'),
    'resourceflavor.yaml': RESOURCE_FLAVOR,
    'clusterqueues.yaml': within('range $queue := .Values.clusterQueues', `---\n${clusterQueue($queue)}`),
    'volcanoqueues.yaml': within('range $queue := .Values.volcanoQueues', `---\n${volcanoQueue($queue)}`),
    'namespaces.yaml': perTeam(`---\n${namespace($team)}`),
    'limitranges.yaml': perTeam(`---\n${limitRange($team.name)}`),
    'localqueues.yaml': perTeam(`---\n${localQueue($team)}`),
    'services.yaml': perTeam(`---\n${service($team.name)}`),
    'deployments.yaml': perApp(`---\n${deployment($team.name, $app, blocks)}`),
    'vpas.yaml': perApp(`---\n${verticalPodAutoscaler($team.name, $app.name)}`),
    'leaderworkersets.yaml': perRole(`---\n${LEADER_WORKER_SET}`),
  };
}

export function chartFiles(fleet) {
  const templates = Object.entries(chartTemplates());
  return {
    'Chart.yaml': documents([toYaml({ apiVersion: 'v2', name: 'fleet', version: '1.0.0' })]),
    'values.yaml': documents([toYaml(fleet)]),
    ...Object.fromEntries(templates.map(([name, text]) => [`templates/${name}`, `${text}\n`])),
  };
}
