import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ATOMIC, pod, provision, workload } from '../../support/provisioning';
import { runFunction } from '../../support/precast';
import { kueue, localQueue, namespace, settledRun, skipped, withMetadata } from '../../support/scheduling';

const resourceGroups = [{ flavors: [{ name: 'spot' }] }];
const queue = (name, spec, version) => kueue('ClusterQueue', { name }, { resourceGroups, ...spec }, version);
const strategy = (...admissionChecks) => ({ admissionChecksStrategy: { admissionChecks } });
const check = (clusterQueues, more) => ({
  admissionChecks: [{ name: 'up', provisioningClassName: ATOMIC, clusterQueues, ...more }],
});

test('a rule of the same name is replaced where it stands', () => {
  const items = [queue('a', strategy({ name: 'up', onFlavors: ['spot'] }, { name: 'budget' }))];
  assert.equal(
    provision({ items, config: check(['a']) }).items[0],
    queue('a', strategy({ name: 'up' }, { name: 'budget' })),
  );
});

test('queues of both versions get v1beta2 objects, each in its own form', () => {
  const items = [queue('a', {}, 'v1beta1'), queue('b', {})];
  const result = provision({ items, config: check(['a', 'b'], { parameters: { noRetry: 'true' } }) });
  const [config] = result.all('ProvisioningRequestConfig');
  assert.equal(result.all('ClusterQueue'), [
    queue('a', strategy({ name: 'up' }), 'v1beta1'),
    queue('b', strategy({ name: 'up' })),
  ]);
  assert.is(config.apiVersion, 'kueue.x-k8s.io/v1beta2');
  assert.equal(config.spec, { provisioningClassName: ATOMIC, parameters: { noRetry: 'true' } });
});

for (const [name, config] of [
  ['removed', {}],
  ['disabled', { enabled: false }],
  ['renamed', check(['a', 'b', 'c'], { name: 'more' })],
  ['taken off some queues', check(['b'])],
]) {
  test(`a check that is ${name} leaves nothing behind`, () => {
    const items = [
      queue('a', {}),
      queue('b', strategy({ name: 'budget' })),
      queue('c', { admissionChecks: ['budget'] }, 'v1beta1'),
    ];
    const wired = provision({ items, config: check(['a', 'b', 'c']) }).items;
    assert.equal(provision({ items: wired, config }).items, provision({ items, config }).items);
  });
}

const JOB = workload('Job');
const LABELS = { 'kueue.x-k8s.io/queue-name': 'team' };
const QUEUED = withMetadata(JOB, { labels: LABELS });
const TEAM = localQueue('ml', 'team', 'a');
const liveCheck = (controllerName) => [
  TEAM,
  queue('a', strategy({ name: 'own' })),
  kueue('AdmissionCheck', { name: 'own' }, { controllerName }),
];

for (const [name, input, findings] of [
  ['a queue only in the cluster', { context: [queue('a')], config: check(['a']) }, ['wiring precast']],
  ['a skipped queue', { items: [skipped(queue('a'))], config: check(['a']) }, ['wiring precast']],
  ['an unknown flavor', { items: [queue('a')], config: check(['a'], { onFlavors: ['spot', 'gone'] }) }, ['wiring a']],
  [
    'onFlavors with the plain list',
    { items: [queue('a', { admissionChecks: ['b'] }, 'v1beta1')], config: check(['a'], { onFlavors: ['spot'] }) },
    ['wiring a'],
  ],
  [
    'a malformed strategy',
    { items: [queue('a', { admissionChecksStrategy: ['b'] })], config: check(['a']) },
    ['wiring a'],
  ],
  [
    'a hand-written check of the same name',
    { items: [queue('a'), kueue('AdmissionCheck', { name: 'up' }, {})], config: check(['a']) },
    ['engine/clash precast', 'engine/clash up'],
  ],
  ['a workload in an unknown queue', { items: [QUEUED] }, ['kueue-without-check train']],
  [
    'a workload beside a default queue',
    { items: [JOB], context: [localQueue('ml', 'default', 'a')] },
    ['kueue-without-check train'],
  ],
  [
    "a Job that inherits its pods' queue",
    { items: [workload('Job', { template: { ...pod(), metadata: { labels: LABELS } } })] },
    ['kueue-without-check train'],
  ],
  ['a workload beside another queue', { items: [JOB, TEAM] }, ['requested train']],
  [
    'a live provisioning check',
    { items: [QUEUED], context: liveCheck('kueue.x-k8s.io/provisioning-request') },
    ['left-to-kueue train'],
  ],
  [
    'a live check of another kind',
    { items: [QUEUED], context: liveCheck('example.com/budget') },
    ['kueue-without-check train'],
  ],
]) {
  test(name, () => assert.equal(provision(input).findings, findings));
}

test("a generated ClusterQueue is wired, and its generated LocalQueue makes a workload Kueue's", () => {
  const config = { localQueues: { topology: {} }, provisioning: { crd: 'assume', ...check(['cluster-queue']) } };
  const result = settledRun('all', {
    items: [namespace('ml'), workload('Job', { template: { spec: { ...pod().spec, restartPolicy: 'Never' } } })],
    config,
  });
  assert.equal(result.findings, ['provisioning/left-to-kueue train']);
  assert.equal(result.all('ClusterQueue')[0].spec.admissionChecksStrategy.admissionChecks, [{ name: 'up' }]);
  assert.equal(result.all('ProvisioningRequest'), []);
});

test('a hand-written use of a generated check is warned of, and a skipped queue keeps its own', () => {
  const config = { crd: 'assume', ...check(['a']) };
  const mine = skipped(queue('c', strategy({ name: 'up' })));
  const first = runFunction('provisioning', {
    items: [queue('a', {}), queue('b', strategy({ name: 'up' })), mine],
    config,
  });
  assert.equal(
    first.results.map(({ tags, resourceRef }) => [tags.rule, resourceRef.name]),
    [['provisioning/unlisted-queue', 'b']],
  );
  assert.equal(runFunction('provisioning', { items: first.items, config }).items[2], mine);
});

test.run();
