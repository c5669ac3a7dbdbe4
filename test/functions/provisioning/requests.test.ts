import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ATOMIC, CLAIMING_SET, CLASS, CONSUME, CONSUMED, pod, provision, workload } from '../../support/provisioning';
import { object, settledRun, skipped, withMetadata } from '../../support/scheduling';

const CHECK_CAPACITY = 'check-capacity.autoscaling.x-k8s.io';
const JOB = workload('Job', { parallelism: 4 });
const run = (...items) => provision({ items });
const requestOf = (result) => result.all('ProvisioningRequest')[0];
const nameFor = (each) => requestOf(run(each)).metadata.name;
const group = (size, leaderTemplate, annotations) =>
  workload(
    'LeaderWorkerSet',
    { template: undefined, replicas: 2, leaderWorkerTemplate: { size, leaderTemplate, workerTemplate: pod() } },
    annotations,
  );
const annotate = (each, changes) => withMetadata(each, { annotations: { ...each.metadata.annotations, ...changes } });

test('a Job gets a template and a request, and its pods consume that request', () => {
  // If this hash ever changes, an upgrade of precast buys every user's nodes again.
  const name = 'train-job-3776855253';
  const marks = { 'precast.dev/generated-by': 'provisioning', 'precast.dev/source': 'Job/ml/train' };
  const consumed = { [CONSUMED]: name, 'autoscaling.x-k8s.io/provisioning-class-name': ATOMIC };
  const annotations = { 'provreq.precast.dev/noRetry': 'true', 'argocd.argoproj.io/sync-wave': '3' };
  const job = annotate(JOB, annotations);
  assert.equal(run(job).items, [
    { ...job, spec: { parallelism: 4, template: { ...pod(), metadata: { annotations: consumed } } } },
    object(
      'v1',
      'PodTemplate',
      { name: `${name}-main`, namespace: 'ml', annotations: { 'argocd.argoproj.io/sync-wave': '2', ...marks } },
      { template: pod() },
    ),
    object(
      'autoscaling.x-k8s.io/v1',
      'ProvisioningRequest',
      {
        name,
        namespace: 'ml',
        annotations: {
          'argocd.argoproj.io/sync-wave': '3',
          'config.kubernetes.io/depends-on': `/namespaces/ml/PodTemplate/${name}-main`,
          ...marks,
        },
      },
      {
        spec: {
          provisioningClassName: ATOMIC,
          parameters: { noRetry: 'true' },
          podSets: [{ podTemplateRef: { name: `${name}-main` }, count: 4 }],
        },
      },
    ),
  ]);
});

test("a template keeps the pod's metadata, but no mount of a claim", () => {
  const metadata = { labels: { app: 'a' }, annotations: { [CONSUMED]: 'old' }, creationTimestamp: null };
  const set = {
    ...CLAIMING_SET,
    spec: { ...CLAIMING_SET.spec, template: { ...CLAIMING_SET.spec.template, metadata } },
  };
  assert.equal(run(set).all('PodTemplate')[0].template, {
    metadata: { labels: { app: 'a' } },
    spec: {
      initContainers: [{ name: 'format', image: 'app:1' }],
      containers: [{ name: 'main', image: 'app:1', volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }] }],
      volumes: [{ name: 'tmp', emptyDir: {} }],
    },
  });
});

for (const [name, each, sets] of [
  ['a Job without parallelism', workload('Job', { completions: 9 }), ['main 1 app:1']],
  ['a Job of no pods', workload('Job', { parallelism: 0 }), []],
  ['a group without a leader template', group(4), ['worker 8 app:1']],
  ['a group with one', group(4, pod({ image: 'lead:1' })), ['leader 2 lead:1', 'worker 6 app:1']],
  ['a group of leaders alone', group(undefined, pod({ image: 'lead:1' })), ['leader 2 lead:1']],
  ['a skipped Job', skipped(JOB), []],
]) {
  test(`the pod sets of ${name}`, () => {
    const result = run(each);
    const described = (requestOf(result)?.spec.podSets ?? []).map(({ podTemplateRef: { name }, count }) => {
      const { template } = result.all('PodTemplate').find(({ metadata }) => metadata.name === name);
      return `${name.split('-').at(-1)} ${count} ${template.spec.containers[0].image}`;
    });
    assert.equal(described, sets);
  });
}

test('only templates that have a pod set consume', () => {
  const [{ spec }] = run(group(1, pod(), { [CONSUME]: 'true' })).items;
  assert.match(spec.leaderWorkerTemplate.leaderTemplate.metadata.annotations[CONSUMED], 'train-leaderworkerset-');
  assert.equal(spec.leaderWorkerTemplate.workerTemplate, pod());
});

test('the name ignores key order, nulls, hosts and whatever else is not in the request', () => {
  const reversed = (value) =>
    typeof value !== 'object'
      ? value
      : Array.isArray(value)
        ? value.map(reversed)
        : Object.fromEntries(
            Object.entries(value)
              .reverse()
              .map(([key, child]) => [key, reversed(child)]),
          );
  const job = annotate(JOB, { 'provreq.precast.dev/a': '1', 'provreq.precast.dev/b': '2' });
  const alike = [
    reversed(job),
    annotate(job, { 'config.kubernetes.io/index': '3', 'internal.config.kubernetes.io/path': 'a.yaml', note: 'x' }),
    annotate(job, { [CONSUME]: 'false' }),
    {
      ...job,
      spec: { ...job.spec, backoffLimit: 2, template: { ...pod({ env: null }), metadata: { annotations: {} } } },
    },
  ];
  assert.equal(
    alike.map(nameFor),
    alike.map(() => nameFor(job)),
  );
});

test('the name changes with each part of the request', () => {
  const long = (tail) => withMetadata(JOB, { name: `${'a'.repeat(39)}.${tail}` });
  const names = [
    JOB,
    workload('Job', { parallelism: 5 }),
    workload('Job', { parallelism: 4, template: pod({ image: 'app:2' }) }),
    workload('Job', { parallelism: 4, template: { ...pod(), metadata: { labels: { a: 'b' } } } }),
    annotate(JOB, { [CLASS]: CHECK_CAPACITY }),
    annotate(JOB, { 'provreq.precast.dev/a': '1' }),
    annotate(JOB, { 'provreq.precast.dev/a': '2' }),
    long('x'),
    long('y'),
  ].map(nameFor);
  assert.is(new Set(names).size, names.length);
  assert.match(names.at(-1), /^a{39}-job-[0-9a-f]{10}$/);
});

for (const [name, change] of [
  ['loses its annotation', (job) => annotate(job, { [CLASS]: undefined })],
  ['opts out', (job) => annotate(job, { [CONSUME]: 'false' })],
  ['drops to no pods', (job) => ({ ...job, spec: { ...job.spec, parallelism: 0 } })],
  ['grows', (job) => ({ ...job, spec: { ...job.spec, parallelism: 9 } })],
  ['joins a queue', (job) => withMetadata(job, { labels: { 'kueue.x-k8s.io/queue-name': 'team' } })],
]) {
  test(`a rendered Job that ${name} comes out as if never rendered`, () => {
    const [rendered, ...generated] = run(JOB).items;
    assert.equal(run(change(rendered), ...generated).items, run(change(JOB)).items);
  });
}

const consumer = (annotations) =>
  annotate(workload('Job', { template: { ...pod(), metadata: { annotations } } }), { [CLASS]: undefined });

for (const [name, each, findings] of [
  ['another kind', workload('CronJob'), ['unsupported-kind train']],
  ["another group's Job", { ...JOB, apiVersion: 'batch.volcano.sh/v1alpha1' }, ['unsupported-kind train']],
  ['a count that is no number', workload('Deployment', { replicas: '3' }), ['invalid-workload train']],
  ['a group of size 0', group(0), ['invalid-workload train']],
  ['no pod template', workload('Job', { template: [] }), ['invalid-workload train']],
  ['an unquoted choice', annotate(JOB, { [CONSUME]: true }), ['invalid-workload train']],
  ['an empty class', annotate(JOB, { [CLASS]: '' }), ['invalid-request train']],
  ['an unquoted parameter', annotate(JOB, { 'provreq.precast.dev/a': 1 }), ['invalid-request train']],
  [
    'a Job that only checks capacity',
    annotate(JOB, { [CLASS]: CHECK_CAPACITY }),
    ['never-scales-up train', 'requested train'],
  ],
  ['the same without consuming', annotate(JOB, { [CLASS]: CHECK_CAPACITY, [CONSUME]: 'false' }), ['requested train']],
  ['pods that consume an unknown request', consumer({ [CONSUMED]: 'gone' }), ['missing-request train']],
  ['the class on the pod template', consumer({ [CLASS]: ATOMIC }), ['misplaced-annotation train']],
]) {
  test(`reports ${name}`, () => assert.equal(run(each).findings, findings));
}

const roleGroup = (groupAnnotations, annotations) =>
  object(
    'workloads.x-k8s.io/v1alpha1',
    'RoleBasedGroup',
    { name: 'llm', namespace: 'ml', annotations: groupAnnotations },
    {
      spec: {
        roles: [
          {
            name: 'decode',
            replicas: 3,
            annotations,
            workload: { apiVersion: 'apps/v1', kind: 'StatefulSet' },
            template: pod(),
          },
        ],
      },
    },
  );
const runAll = (each) => settledRun('all', { items: [each], config: { provisioning: { crd: 'assume' } } });

test("a role's annotations give its workload a request", () => {
  const result = runAll(roleGroup(undefined, { [CLASS]: ATOMIC, [CONSUME]: 'true' }));
  const { metadata, spec } = requestOf(result);
  assert.equal(result.findings, ['provisioning/never-scales-up llm-decode', 'provisioning/requested llm-decode']);
  assert.is(spec.podSets[0].count, 3);
  assert.is(result.all('StatefulSet')[0].spec.template.metadata.annotations[CONSUMED], metadata.name);
});

test('the annotation on the group itself is not lost in silence', () => {
  assert.equal(runAll(roleGroup({ [CLASS]: ATOMIC })).findings, ['provisioning/unsupported-kind llm']);
});

test.run();
