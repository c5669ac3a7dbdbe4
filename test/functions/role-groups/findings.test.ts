// Each input earns exactly one finding.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  DEPLOYMENT,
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

const template = pod();
const leaders = (fields, metadata) => groupOf({ workload: LEADER_WORKER_SET, ...fields }, metadata);
const pattern = (fields, roleFields) =>
  secondGroupOf({ leaderWorkerPattern: { template, size: 2, ...fields }, ...roleFields });
const rolling = (rollingUpdate, fields) => groupOf({ replicas: 4, rolloutStrategy: { rollingUpdate }, ...fields });
const annotated = (annotations) => groupOf({}, { annotations });
const needing = (name, ...dependencies) => role({ name, dependencies });
const other = (apiVersion, kind, name, spec) => ({ apiVersion, kind, metadata: { name, namespace: 'ml' }, spec });
const adapter = other('workloads.x-k8s.io/v1alpha2', 'RoleBasedGroupScalingAdapter', 'a', {
  scaleTargetRef: { name: 'llm', role: 'serve' },
});
const withProfile = (spec) => [
  { apiVersion: 'workloads.x-k8s.io/v1alpha2', kind: 'ClusterEngineRuntimeProfile', metadata: { name: 'p' }, spec },
  groupOf({ engineRuntimes: [{ profileName: 'p' }] }),
];
const GANG = { [`${P}group-gang-scheduling`]: 'true' };
const INSTANCE_GANG = { [`${P}role-instance-gang-scheduling`]: 'true' };

const FINDINGS = [
  [group({ roles: [] }), 'error invalid-spec spec.roles:'],
  [group({ roles: [role()] }, {}, 'v1'), 'error invalid-spec apiVersion:'],
  [groupOf({ replica: 2 }), 'error invalid-spec spec.roles[0].replica:', 'Role "serve"', '"replicas"'],
  [groupOf({ replicas: '2' }), 'error invalid-spec spec.roles[0].replicas:'],
  [groupOf({ restartPolicy: 'RecreateRBGOnPodRestart' }), 'error invalid-spec', 'RecreateRBGOnPodRestart'],
  [groupOf({ template: undefined }), 'error invalid-spec', 'neither template nor templateRef'],
  [groupOf({ templateRef: { name: 'a' } }), 'error invalid-spec', 'both template and templateRef'],
  [
    pattern({}, { standalonePattern: { template } }),
    'error invalid-spec',
    'both standalonePattern and leaderWorkerPattern',
  ],
  [
    pattern(
      { sharedServiceSelection: 'LeaderOnly' },
      { annotations: { [`${P}role-workload-type`]: 'leaderworkerset.x-k8s.io/v1/LeaderWorkerSet' } },
    ),
    'error invalid-spec',
    'LeaderOnly',
  ],
  [annotated(INSTANCE_GANG), 'warning needs-controller', 'role-instance-gang-scheduling'],
  [annotated({ ...GANG, [`${P}group-gang-scheduling-timeout`]: '5m' }), 'error invalid-spec', '"5m"'],
  [annotated({ 'argocd.argoproj.io/sync-wave': 'last' }), 'error invalid-spec', 'must be an integer'],
  [annotated({ [`${P}group-exclusive-topology`]: '' }), 'error invalid-spec', 'topology key'],
  [leaders({ leaderWorkerSet: { size: 0 } }), 'error invalid-spec spec.roles[0].leaderWorkerSet.size:'],
  [leaders({ replicas: 1_000_001 }), 'error invalid-spec spec.roles[0].replicas:', '1000000'],
  [leaders({ replicas: 2, leaderWorkerSet: { size: 2 ** 30 } }), 'error invalid-spec', '2147483647'],
  [
    leaders({ annotations: { 'leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology': 'rack' } }),
    'error invalid-spec',
    'subGroupSize',
  ],

  [groupOf({}, { name: 'llm.v2' }), 'error invalid-name metadata.name:'],
  [groupOf({ name: 'Serve' }), 'error invalid-name spec.roles[0].name:', '"llm-Serve"'],
  [groupOf({ name: 'serve-' }), 'error invalid-name', 'label value'],
  [groupOf({ name: 'a'.repeat(49) }), 'error invalid-name', 'limit of 52'],
  [leaders({ name: 'a'.repeat(47), replicas: 10 }), 'error invalid-name', 'limit of 50'],
  [leaders({ name: 'a'.repeat(46), replicas: 11 }), 'error invalid-name', 'limit of 49'],
  [group({ roles: [role(), role()] }), 'error duplicate-name spec.roles[1].name:'],
  [
    group({
      roles: [role()],
      roleTemplates: [
        { name: 'a', template },
        { name: 'a', template },
      ],
    }),
    'error duplicate-name spec.roleTemplates[1].name:',
  ],
  [
    group({ roles: ['one', 'only'].map((name) => role({ name, workload: DEPLOYMENT })) }, { name: 'a'.repeat(61) }),
    'error duplicate-name',
    'role "one"',
    'role "only"',
  ],
  [
    group({ roles: [role()], roleTemplates: [{ name: 'a', template: { spec: {} } }] }),
    'error template',
    '"a" has no container',
  ],

  [
    groupOf({ workload: { apiVersion: 'workloads.x-k8s.io/v1alpha1', kind: 'InstanceSet' } }),
    'error unsupported',
    'InstanceSet',
  ],
  [groupOf({ components: [{ name: 'a' }] }), 'error unsupported spec.roles[0].components:'],
  [
    groupOf({ template: pod({}, { annotations: { [`${OLD}port-allocator`]: '{}' } }) }),
    'error unsupported',
    'port-allocator',
  ],
  [
    pattern({ template: pod({ args: ['$(RBG_COMPONENT_INDEX)'] }) }),
    'error unsupported',
    'containers[0].args[0]:',
    'RBG_LWP_WORKER_INDEX',
  ],
  [
    group({ roles: [needing('a', 'stroe'), needing('store')] }),
    'error dependency spec.roles[0].dependencies[0]:',
    'Did you mean "store"?',
  ],
  [
    group({ roles: [needing('z', 'a'), needing('a', 'b'), needing('b', 'c'), needing('c', 'a')] }),
    'error dependency',
    ': a -> b -> c -> a.',
  ],
  [rolling({ partition: '80%' }), 'error rollout', 'partition comes to 4'],
  [rolling({ maxSurge: -1 }), 'error rollout', 'maxSurge must be'],
  [rolling({ maxUnavailable: '2' }), 'error rollout', 'maxUnavailable must be'],
  [rolling({ maxSurge: '101%' }, { workload: LEADER_WORKER_SET }), 'error rollout', 'up to 100%'],
  [groupOf({ replicas: 2_000_000_000 }), 'error limit spec.roles[0].replicas:', '1048576'],
  [setOf({ replicas: 10_001, template: { roles: [role()] } }), 'error limit spec.replicas:', '10000'],
  [
    setOf({ replicas: 9999, template: { roles: [role({ template: pod({ args: ['a'.repeat(9999)] }) })] } }),
    'error limit',
    '32 MiB',
  ],

  [annotated({ ...GANG, [`${P}group-gang-scheduling-volcano-queue`]: 'a' }), 'warning ignored', 'schedulerName'],
  [annotated({ [`${P}group-gang-schedulng`]: 'true' }), 'warning ignored', `misspelling of ${P}group-gang-scheduling.`],
  [groupOf({ annotations: GANG }), 'warning ignored spec.roles[0].annotations', 'put it on the group'],
  [groupOf({ annotations: { [`${P}role-disable-exclusive`]: 'true' } }), 'warning ignored', 'on the pod template'],
  [groupOf({ annotations: { [`${P}role-workload-type`]: 'apps/v1/Deployment' } }), 'warning ignored', 'set workload'],
  [
    group({ roles: [needing('a', 'serve'), role({ annotations: { 'argocd.argoproj.io/sync-wave': '5' } })] }),
    'warning ignored spec.roles[1].annotations',
    'is replaced',
  ],
  [groupOf({ templatePatch: {} }), 'warning ignored spec.roles[0].templatePatch:'],
  [groupOf({ leaderWorkerSet: { size: 2 } }), 'warning ignored spec.roles[0].leaderWorkerSet:'],
  [
    secondGroupOf({ standalonePattern: { template } }, { annotations: { [`${OLD}exclusive-topology`]: 'rack' } }),
    'warning ignored',
    'does nothing in v1alpha2',
  ],
  [
    groupOf({ template: pod({}, { annotations: { [`${OLD}disable-exclusive-topology`]: 'true' } }) }),
    'warning ignored',
    'role-disable-exclusive',
  ],
  [
    setOf({ replicas: 3, template: { roles: [role()] } }, { annotations: GANG }),
    'warning ignored',
    'does not reach its groups',
  ],
  [group({ roles: [role()], coordination: [{ name: 'a' }] }), 'warning needs-controller spec.coordination:'],
  [rolling({ paused: true }), 'warning needs-controller', 'paused'],
  [rolling({ maxSurge: 1 }), 'warning needs-controller', 'StatefulSet has no maxSurge'],
  [rolling({ partition: 1 }, { workload: DEPLOYMENT }), 'warning needs-controller', 'Deployment has no partition'],
  [rolling({ maxUnavailable: '50%' }), 'warning feature-gate', 'maxUnavailable'],
  [leaders({ minReadySeconds: 5 }), 'warning needs-controller', 'minReadySeconds'],
  [pattern({}, { podManagementPolicy: 'OrderedReady' }), 'warning needs-controller', 'OrderedReady'],
  [
    pattern({ restartPolicyConfig: { maxDelaySeconds: 60 } }),
    'warning needs-controller',
    'restartPolicyConfig.maxDelaySeconds',
  ],
  [
    groupOf({ annotations: { [`${P}role-inplace-scheduling`]: 'Preferred' } }),
    'warning needs-controller',
    'role-inplace-scheduling',
  ],
  [[groupOf(), adapter], 'warning needs-controller', 'RoleBasedGroupScalingAdapter ml/a'],
  [
    other('workloads.x-k8s.io/v1alpha2', 'CoordinatedPolicy', 'llm', {}),
    'warning needs-controller',
    'CoordinatedPolicy ml/llm',
  ],
  [
    [groupOf(), other('v1', 'Service', 'front', { selector: { [`${OLD}role`]: 'serve' } })],
    'warning old-label',
    'Service ml/front',
  ],
  [
    pattern({ template: pod({ args: ['http://llm-serve-0-0.s-llm-serve:80'] }) }),
    'warning host-name',
    'args[0]:',
    'llm-serve-i.llm-serve',
  ],
  [group({ roles: [needing('a', 'serve'), role({ workload: LEADER_WORKER_SET })] }), 'warning ordering', 'Argo CD'],
  [group({ roles: [needing('a', 'serve'), role()] }, { annotations: GANG }), 'warning ordering', 'minMember'],
  [
    group({ roles: [needing('a', 'serve'), role()] }, { namespace: undefined }),
    'warning ordering',
    'depends-on is left out',
  ],
  [
    leaders({ template: pod({ resources: { requests: { 'amd.com/gpu': 1, cpu: 1 } } }) }),
    'warning missing-limit',
    'amd.com/gpu',
  ],
  [groupOf({ workload: DEPLOYMENT, minReadySeconds: 5 }), 'info no-effect spec.roles[0].minReadySeconds:'],
];

for (const [items, ...words] of FINDINGS) {
  test(words.join(' '), () => {
    const { findings, generated } = expanded(items);
    assert.is(findings.length, 1, findings.join('\n'));
    for (const word of words) assert.ok(findings[0].includes(word), findings[0]);
    if (words[0].startsWith('error')) assert.equal(generated, []);
  });
}

const QUIET = {
  "a role's own wave, where none is computed": groupOf({ annotations: { 'argocd.argoproj.io/sync-wave': '5' } }),
  'an empty workload type': pattern({}, { annotations: { [`${P}role-workload-type`]: '' } }),
  'a value in a profile that the server stores': withProfile(
    pod({ name: 'b', resources: { limits: { memory: 'Mi' } } }).spec,
  ),
  'the longest StatefulSet name': groupOf({ name: 'a'.repeat(48) }),
  'the longest LeaderWorkerSet name': leaders({ name: 'a'.repeat(46), replicas: 10 }),
  'no progress with no replicas': rolling({ maxUnavailable: 0, partition: 3 }, { replicas: 0 }),
  "a leader-worker role's Service name": pattern({ template: pod({ args: ['http://s-llm-serve:80'] }) }),
  'an index that only the leader uses': pattern({ leaderTemplatePatch: pod({ args: ['$(RBG_COMPONENT_INDEX)'] }) }),
  'the adapter of a group that is left to the controller': [annotated({ 'precast.dev/skip': 'true' }), adapter],
  'null fields': groupOf({ replicas: null, labels: null, rolloutStrategy: null, templateRef: null }),
};

for (const [name, items] of Object.entries(QUIET)) {
  test(`no finding for ${name}`, () => assert.equal(expanded(items).findings, []));
}

test('a profile cannot set the other fields of a pod', () => {
  assert.match(
    expanded(withProfile({ hostNetwork: true })).findings.join('\n'),
    /^error pod-field .*no field "hostNetwork"/,
  );
});

test('the two kinds of gang exclude each other', () => {
  assert.match(
    expanded(annotated({ ...GANG, ...INSTANCE_GANG })).findings.join('\n'),
    /error invalid-spec .*exclude each other/,
  );
});

test('two groups that make one object are both told', () => {
  const { results } = expanded([groupOf({ name: 'b-c' }, { name: 'a' }), groupOf({ name: 'c' }, { name: 'a-b' })]);
  const clashes = results.filter(({ message }) => message.includes('StatefulSet a-b-c would be made twice'));
  assert.equal(clashes.map(({ resourceRef }) => resourceRef.name).sort(), ['a', 'a-b']);
});

test.run();
