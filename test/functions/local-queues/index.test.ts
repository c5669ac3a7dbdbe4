import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { kueue, localQueue, namespace, settledRun, skipped, withMetadata } from '../../support/scheduling';

const run = (input) => settledRun('local-queues', input);
const clusterQueue = (name, matchLabels) => kueue('ClusterQueue', { name }, { namespaceSelector: { matchLabels } });
const populated = (where, target) =>
  withMetadata(localQueue(where, 'default', target), { labels: { 'kueue.x-k8s.io/auto-generated': 'true' } });
const earlier = (where, target) =>
  withMetadata(populated(where, target), { annotations: { 'precast.dev/generated-by': 'local-queues' } });
const queuesOf = (result) =>
  result.all('LocalQueue').map(({ metadata, spec }) => `${metadata.namespace}/${metadata.name} ${spec.clusterQueue}`);

const TEAM = namespace('team', { pool: 'gpu' });
const [ANY, CPU, GPU] = [
  clusterQueue('any'),
  clusterQueue('cpu', { pool: 'cpu' }),
  clusterQueue('gpu', { pool: 'gpu' }),
];
const PRUNE = { orphans: 'prune' };
const terminating = (each) => withMetadata(each, { deletionTimestamp: '2026-01-01T00:00:00Z' });
const template = (localQueueTemplate) => ({ localQueueTemplate });
const note = (text) => template({ metadata: { annotations: { note: text } } });

for (const [name, input, queues, findings = []] of [
  [
    'names sort by code point',
    { items: [TEAM, clusterQueue('pool-9'), clusterQueue('pool-10')] },
    ['team/default pool-10'],
    ['name-taken pool-9'],
  ],
  [
    'a null selector lets kube-system in',
    { items: [namespace('kube-system'), ANY], config: { managedJobsNamespaceSelector: null } },
    ['kube-system/default any'],
  ],
  [
    'so do empty expressions',
    { items: [namespace('kube-system'), ANY], config: { managedJobsNamespaceSelector: { matchExpressions: [] } } },
    ['kube-system/default any'],
  ],
  [
    'an empty selector does not',
    { items: [namespace('kube-system'), ANY], config: { managedJobsNamespaceSelector: {} } },
    [],
  ],
  [
    'a wrong name label is overwritten',
    {
      items: [
        namespace('team', { 'kubernetes.io/metadata.name': 'x' }),
        clusterQueue('x', { 'kubernetes.io/metadata.name': 'x' }),
      ],
    },
    [],
    ['no-namespace x'],
  ],
  [
    'a terminating ClusterQueue claims nothing',
    { items: [TEAM, GPU], context: [terminating(ANY)] },
    ['team/default gpu'],
  ],
  ['a skipped ClusterQueue claims nothing', { items: [TEAM, skipped(ANY)] }, []],
  ['a skipped Namespace gets nothing', { items: [skipped(TEAM), ANY] }, []],
  [
    'a queue without a namespace is in default',
    { items: [namespace('default'), ANY, localQueue(undefined, 'default', 'any')] },
    ['undefined/default any'],
  ],

  [
    'earlier output keeps its target',
    { items: [TEAM, ANY, GPU, earlier('team', 'gpu')] },
    ['team/default gpu'],
    ['name-taken any'],
  ],
  [
    'so does the live copy',
    { items: [TEAM, ANY, GPU], context: [populated('team', 'gpu')] },
    ['team/default gpu'],
    ['name-taken any'],
  ],
  ['a live copy stays out while its Namespace does', { items: [GPU], context: [TEAM, populated('team', 'gpu')] }, []],
  [
    'unless nothing protects it',
    { items: [GPU], context: [TEAM, earlier('team', 'gpu')], config: PRUNE },
    ['team/default gpu'],
  ],
  [
    'a live copy of a skipped source stays out',
    { items: [TEAM, skipped(GPU)], context: [populated('team', 'gpu')] },
    [],
  ],
  [
    'a new name leaves the old queue',
    { items: [TEAM, GPU, earlier('team', 'gpu')], config: { localQueueName: 'jobs' } },
    ['team/default gpu', 'team/jobs gpu'],
  ],
  ['the base keeps nothing', { items: [TEAM], base: [earlier('team', 'gpu')] }, []],
  [
    'committing the old target settles a retarget',
    { items: [TEAM, ANY, GPU, localQueue('team', 'default', 'gpu')], base: [earlier('team', 'gpu')] },
    ['team/default gpu'],
    ['name-taken any'],
  ],

  [
    'a live orphan is kept',
    { items: [TEAM, CPU], context: [populated('team', 'cpu')] },
    ['team/default cpu'],
    ['no-namespace cpu', 'orphan default'],
  ],
  [
    'earlier output outlives its sources',
    { items: [earlier('team', 'gpu')] },
    ['team/default gpu'],
    ['orphan default'],
  ],
  ['a partial repository has no orphans', { items: [populated('team', 'gpu')], config: PRUNE }, ['team/default gpu']],
  [
    'prune drops earlier output',
    { items: [TEAM, CPU, earlier('team', 'cpu')], config: PRUNE },
    [],
    ['no-namespace cpu', 'pruned default'],
  ],
  [
    'prune drops a committed orphan',
    { items: [TEAM, CPU, populated('team', 'cpu')], config: PRUNE },
    [],
    ['no-namespace cpu', 'pruned default'],
  ],
  [
    'prune spares a hand-written queue',
    { items: [TEAM, CPU, localQueue('team', 'default', 'cpu')], config: PRUNE },
    ['team/default cpu'],
    ['no-namespace cpu'],
  ],
  [
    'a pruned name is free again',
    { items: [TEAM, CPU, GPU, populated('team', 'cpu')], config: PRUNE },
    ['team/default gpu'],
    ['no-namespace cpu', 'pruned default'],
  ],
  [
    'but the live queue must go first',
    { items: [TEAM, CPU, GPU], context: [populated('team', 'cpu')], config: PRUNE },
    ['team/default gpu'],
    ['no-namespace cpu', 'pruned default', 'replaced default'],
  ],

  [
    'the topology ClusterQueue can lose',
    { items: [TEAM, ANY], config: { topology: {} } },
    ['team/default any'],
    ['name-taken cluster-queue'],
  ],
  [
    'a hand-written ClusterQueue stands',
    { items: [TEAM, clusterQueue('cluster-queue', { pool: 'cpu' })], config: { topology: {} } },
    [],
    ['no-namespace cluster-queue'],
  ],
]) {
  test(name, () => {
    const result = run(input);
    assert.equal(queuesOf(result).sort(), queues);
    assert.equal(result.findings, findings);
  });
}

for (const [config, rule, words] of [
  [{ localQueueName: 'Team_A' }, 'invalid-setting', 'localQueueName'],
  [{ managedJobsNamespaceSelector: { matchLabel: {} } }, 'invalid-setting', 'Did you mean "matchLabels"?'],
  [{ topology: { clusterQueue: { resources: [{ name: 'cpu', nominalQuota: '4GB' }] } } }, 'invalid-setting', '4GB'],
  [template({ spec: { clusterQueue: 'gpu' } }), 'template', 'spec.clusterQueue'],
  [template({ spec: { 'cluster{{default x "Queue"}}': 'gpu' } }), 'template', 'spec.clusterQueue'],
  [note('{{ .name }}'), 'template', 'not valid Handlebars'],
  [
    note('{{namespace.metadata.labels.cost}}'),
    'template',
    'namespace team and ClusterQueue gpu. {{namespace.metadata.labels.cost}}',
  ],
  [note('{{#each @root.namespace}}'.repeat(30) + '{{/each}}'.repeat(30)), 'template', 'limit on steps'],
]) {
  test(`refuses ${JSON.stringify(config).slice(0, 90)}`, () => {
    const { results } = run({ items: [TEAM, GPU], config });
    assert.equal(
      results.map(({ severity, tags }) => `${severity} ${tags.rule}`),
      [`error local-queues/${rule}`],
    );
    assert.match(results[0].message, words);
  });
}

test('a live copy is written again without its live fields, and names its source', () => {
  const live = {
    ...withMetadata(populated('team', 'gpu'), { uid: '1', resourceVersion: '7' }),
    status: { pendingWorkloads: 2 },
  };
  assert.equal(run({ items: [TEAM, GPU], context: [live], config: PRUNE }).all('LocalQueue'), [
    withMetadata(populated('team', 'gpu'), {
      annotations: { 'precast.dev/generated-by': 'local-queues', 'precast.dev/source': 'ClusterQueue/gpu' },
    }),
  ]);
});

test('a template reaches earlier output and committed queues, but no hand-written one', () => {
  const items = [
    ANY,
    ...['a', 'b', 'c'].map((name) => namespace(name)),
    earlier('a', 'any'),
    populated('b', 'any'),
    localQueue('c', 'default', 'any'),
  ];
  const queues = run({ items, config: note('{{namespace.metadata.name}}') }).all('LocalQueue');
  assert.equal(
    queues.map(({ metadata }) => metadata.annotations?.note),
    ['a', 'b', undefined],
  );
});

test('a field that leaves the template leaves the queue', () => {
  const { items } = run({ items: [TEAM, GPU], config: template({ spec: { stopPolicy: 'Hold' } }) });
  assert.equal(run({ items }).all('LocalQueue')[0].spec, { clusterQueue: 'gpu' });
});

test('an orphan whose Namespace is gone keeps what the template gave it', () => {
  const config = note('{{namespace.metadata.labels.pool}}');
  const items = run({ items: [TEAM, GPU], config }).items.filter(({ kind }) => kind !== 'Namespace');
  assert.is(run({ items, config }).all('LocalQueue')[0].metadata.annotations.note, 'gpu');
});

test("a template's sync options add to the protection", () => {
  const key = 'argocd.argoproj.io/sync-options';
  const config = template({ metadata: { annotations: { [key]: 'Validate=false' } } });
  assert.is(
    run({ items: [TEAM, GPU], config }).all('LocalQueue')[0].metadata.annotations[key],
    'Validate=false,Prune=false',
  );
});

test('whole quotas are integers, and others strings', () => {
  const resources = ['8', 0.5, '0.5', '1Gi'].map((nominalQuota, index) => ({ name: `r${index}`, nominalQuota }));
  const [{ spec }] = run({ config: { topology: { clusterQueue: { resources } } } }).all('ClusterQueue');
  assert.equal(
    spec.resourceGroups[0].flavors[0].resources.map((each) => each.nominalQuota),
    [8, '0.5', '0.5', '1Gi'],
  );
});

test('the live copies of the topology objects do not keep them out of the output', () => {
  const config = { topology: {} };
  const { items } = run({ config });
  assert.equal(run({ config, context: items }).items, items);
});

test('a ClusterQueue that loses everywhere gets one short warning', () => {
  const items = [ANY, clusterQueue('late'), ...Array.from({ length: 200 }, (_, index) => namespace(`team-${index}`))];
  const { findings, results } = run({ items });
  assert.equal(findings, ['name-taken late']);
  assert.match(results[0].message, /team-0 \(to any\).* and others\./);
});

test('a namespace that the first ClusterQueue leaves out goes to the next that selects it', () => {
  const allBut = (name, values) =>
    kueue(
      'ClusterQueue',
      { name },
      { namespaceSelector: { matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values }] } },
    );
  const result = run({
    items: [
      ...['x', 'y', 'z'].map((name) => namespace(name)),
      allBut('a', ['x', 'y']),
      allBut('b', ['y', 'z']),
      allBut('c', ['z']),
    ],
  });
  assert.equal(queuesOf(result).sort(), ['x/default b', 'y/default c', 'z/default a']);
  assert.equal(result.findings, ['name-taken c']);
});

test.run();
