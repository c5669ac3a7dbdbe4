import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../../lib/yaml/write';
import { render } from '../../support/precast';
import {
  expanded,
  group,
  groupOf,
  LEADER_WORKER_SET,
  OLD,
  P,
  pod,
  role,
  secondGroupOf,
  setOf,
} from '../../support/role-groups';

const WAVE = 'argocd.argoproj.io/sync-wave';
const names = (list) => list.map(({ name }) => name);
const profile = {
  apiVersion: 'workloads.x-k8s.io/v1alpha1',
  kind: 'ClusterEngineRuntimeProfile',
  metadata: { name: 'metrics' },
  spec: {
    containers: [
      { name: 'exporter', image: 'exporter:1' },
      { name: 'engine', image: 'other:1' },
    ],
  },
};
const engineRuntimes = [{ profileName: 'metrics' }];

test('the restart policy depends on whether there is a leaderWorkerSet block', () => {
  const policyOf = (fields) =>
    expanded(groupOf({ workload: LEADER_WORKER_SET, ...fields })).get('LeaderWorkerSet').spec.leaderWorkerTemplate
      .restartPolicy;
  assert.is(policyOf({}), 'None');
  assert.is(policyOf({ leaderWorkerSet: {} }), 'RecreateGroupOnPodRestart');
  assert.is(policyOf({ restartPolicy: 'RecreateRoleInstanceOnPodRestart' }), 'RecreateGroupOnPodRestart');
});

test('a v1alpha1 role that names RoleInstanceSet is mapped like the default of v1alpha2', () => {
  const workload = { apiVersion: 'workloads.x-k8s.io/v1alpha2', kind: 'RoleInstanceSet' };
  const { generated } = expanded(groupOf({ workload, leaderWorkerSet: { size: 2 } }));
  assert.equal(generated.map(({ kind }) => kind).sort(), ['ConfigMap', 'LeaderWorkerSet', 'Service']);
});

test('sharedServiceSelection: All selects workers too', () => {
  const { get } = expanded(secondGroupOf({ leaderWorkerPattern: { template: pod(), sharedServiceSelection: 'All' } }));
  assert.equal(get('Service').spec.selector, { [`${P}group-name`]: 'llm', [`${P}role-name`]: 'serve' });
});

test('of two env entries the last stays, and RBG_LWP_ ones follow the injected', () => {
  const env = ['A', 'RBG_LWP_X', 'B', 'A'].map((name, index) => ({ name, value: String(index) }));
  const [container] = expanded(groupOf({ template: pod({ env }) })).get('StatefulSet').spec.template.spec.containers;
  assert.equal(names(container.env), ['RBG_GROUP_NAME', 'RBG_ROLE_INDEX', 'RBG_ROLE_NAME', 'RBG_LWP_X', 'B', 'A']);
  assert.is(container.env.at(-1).value, '3');
});

test('the discovery file has no instances for no replicas, and ports in numeric order', () => {
  const roles = [
    role({ name: 'b', servicePorts: [{ port: 10000 }, { port: 9000 }] }),
    role({ name: 'a', replicas: 0 }),
  ];
  assert.is(
    expanded(group({ roles })).get('ConfigMap').data['config.yaml'].split('\nroles:\n')[1],
    '  a:\n    instances: []\n    size: 0\n' +
      '  b:\n    instances:\n    - address: llm-b-0.s-llm-b\n      ports:\n        port9000: 9000\n        port10000: 10000\n    size: 1\n',
  );
});

test("waves start at the group's own", () => {
  const roles = [role({ name: 'a', dependencies: ['serve', 'serve'] }), role()];
  const { get } = expanded(group({ roles }, { annotations: { [WAVE]: '-3' } }));
  const waves = [
    get('ConfigMap'),
    get('StatefulSet', 'llm-serve'),
    get('StatefulSet', 'llm-a'),
    get('Service', 's-llm-a'),
  ];
  assert.equal(
    waves.map(({ metadata }) => metadata.annotations[WAVE]),
    ['-3', '-3', '-2', '-2'],
  );
  assert.equal(
    waves.slice(2).map(({ metadata }) => metadata.annotations['config.kubernetes.io/depends-on']),
    ['apps/namespaces/ml/StatefulSet/llm-serve', undefined],
  );
});

test('a chain of 10,000 roles gets 10,000 waves', () => {
  const workload = { apiVersion: 'apps/v1', kind: 'Deployment' };
  const roles = Array.from({ length: 10_000 }, (_, i) =>
    role({ name: `r${i}`, workload, dependencies: i < 9999 ? [`r${i + 1}`] : [] }),
  );
  assert.is(expanded(group({ roles })).get('Deployment', 'llm-r0').metadata.annotations[WAVE], '9999');
});

test('--namespace gives the same objects as a namespace in the file', () => {
  const spec = { roles: [role({ name: 'a', dependencies: ['serve'] }), role()] };
  const run = (metadata, ...args) => render(['-', ...args], { input: toYaml(group(spec, metadata)) }).objects;
  assert.equal(run({ namespace: undefined }, '--namespace', 'ml'), run({}));
});

test('the key of podGroupPolicy picks the scheduler, unless the settings do', () => {
  const source = group({ roles: [role({ replicas: 3 })], podGroupPolicy: { volcanoScheduling: { queue: 'q' } } });
  assert.equal(expanded(source).get('PodGroup').spec, { minMember: 3, queue: 'q' });
  const { get, findings } = expanded(source, { config: { schedulerName: 'scheduler-plugins' } });
  assert.equal(get('PodGroup').spec, { minMember: 3, scheduleTimeoutSeconds: 60 });
  assert.match(findings[0], 'volcanoScheduling is ignored');
});

test('a v1alpha1 set passes on its templates, gang policy and topology', () => {
  const template = {
    roleTemplates: [{ name: 'base', template: pod() }],
    roles: [{ name: 'serve', templateRef: { name: 'base' } }],
    podGroupPolicy: { kubeScheduling: {} },
  };
  const { get } = expanded(setOf({ replicas: 2, template }, { annotations: { [`${OLD}exclusive-topology`]: 'rack' } }));
  assert.is(get('PodGroup', 'llm-1').spec.minMember, 1);
  assert.is(
    get('StatefulSet', 'llm-1-serve').spec.template.metadata.annotations[`${P}group-exclusive-topology`],
    'rack',
  );
});

test('leaders get sidecars, workers do not, and a taken name stays', () => {
  const { get } = expanded(groupOf({ workload: LEADER_WORKER_SET, engineRuntimes }), { context: [profile] });
  const { leaderTemplate, workerTemplate } = get('LeaderWorkerSet').spec.leaderWorkerTemplate;
  assert.equal(
    leaderTemplate.spec.containers.map(({ image }) => image),
    ['engine:1', 'exporter:1'],
  );
  assert.equal(names(workerTemplate.spec.containers), ['engine']);
});

test('the discovery file quotes a name only if YAML would take it for a number', () => {
  const { data } = expanded(group({ roles: [role({ name: '1e3' })] }, { name: '70b' })).get('ConfigMap');
  assert.match(data['config.yaml'], 'name: 70b\n  roles:\n  - "1e3"\n');
});

test('a profile is consumed unless a group that is left to the controller needs it', () => {
  const isConsumed = (...groups) =>
    expanded([profile, ...groups]).get(profile.kind).metadata.annotations?.['precast.dev/consumed'];
  const skipped = groupOf({ engineRuntimes }, { name: 'old', annotations: { 'precast.dev/skip': 'true' } });
  assert.is(isConsumed(groupOf({ engineRuntimes })), 'true');
  assert.is(isConsumed(groupOf()), undefined);
  assert.is(isConsumed(groupOf({ engineRuntimes }), skipped), undefined);
});

test.run();
