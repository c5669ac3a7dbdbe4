// Equal parts are judged once. A pod that differs from an earlier one in a single input must get a verdict of its own.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { unique } from '../../../lib/collections';
import { onceForEqual } from '../../../lib/recurring';
import { findingsOf } from '../../support/findings';
import { runFunction } from '../../support/precast';

const object = (apiVersion, kind, metadata, rest) => ({ apiVersion, kind, metadata, ...rest });
const kueue = (kind, metadata, spec) => object('kueue.x-k8s.io/v1beta2', kind, metadata, { spec });
const cpu = (amount) => ({ requests: { cpu: amount } });
const container = (name, resources, more) => ({ name, image: 'i', resources, ...more });

const PLATFORM = [
  kueue('ResourceFlavor', { name: 'f' }, {}),
  kueue(
    'ClusterQueue',
    { name: 'q' },
    {
      namespaceSelector: {},
      resourceGroups: [
        { coveredResources: ['cpu'], flavors: [{ name: 'f', resources: [{ name: 'cpu', nominalQuota: 4 }] }] },
      ],
    },
  ),
  object('node.k8s.io/v1', 'RuntimeClass', { name: 'heavy' }, { handler: 'h', overhead: { podFixed: { cpu: 9 } } }),
];

/** A namespace with a queue, a LimitRange and one workload. */
function team(namespace, { kind = 'Job', spec, limit }) {
  const labels = { 'kueue.x-k8s.io/queue-name': 'q' };
  const pod = { restartPolicy: 'Never', containers: [container('c', cpu(3))], ...spec };
  const metadata = { name: 'w', namespace, labels };
  return [
    kueue('LocalQueue', { name: 'q', namespace }, { clusterQueue: 'q' }),
    object(
      'v1',
      'LimitRange',
      { name: `of-${namespace}`, namespace },
      { spec: { limits: [{ type: 'Container', ...limit }] } },
    ),
    kind === 'Pod'
      ? object('v1', 'Pod', metadata, { spec: pod })
      : object('batch/v1', 'Job', metadata, { spec: { template: { spec: pod } } }),
  ];
}

const findings = (...teams) =>
  runFunction('validate', { items: [...PLATFORM, ...teams.flat()] })
    .results.filter(({ resourceRef }) => resourceRef.namespace === 'b')
    .map(({ tags, message }) => `${tags.rule} ${message}`);

const withInit = (more) => ({ initContainers: [container('i', cpu(3), more)] });
const onlyLimit = { containers: [container('c', { limits: { cpu: 9 } })] };
const POD_MIN = { type: 'Pod', min: { cpu: 4 } };

for (const [input, rule, first, change] of [
  ['the requests', 'kueue/too-large', {}, { spec: { containers: [container('c', cpu(5))] } }],
  ['an init container', 'kueue/too-large', {}, { spec: { initContainers: [container('i', cpu(5))] } }],
  ['being a sidecar', 'kueue/too-large', { spec: withInit() }, { spec: withInit({ restartPolicy: 'Always' }) }],
  ["the pod's own resources", 'kueue/too-large', {}, { spec: { resources: cpu(5) } }],
  ['the overhead', 'kueue/too-large', {}, { spec: { overhead: { cpu: 5 } } }],
  ['the RuntimeClass', 'kueue/too-large', {}, { spec: { runtimeClassName: 'heavy' } }],
  [
    'a default',
    'kueue/too-large',
    { spec: { containers: [container('c')] } },
    { limit: { defaultRequest: { cpu: 5 } } },
  ],
  ['being a Pod', 'kueue/too-large', { spec: onlyLimit, limit: { defaultRequest: { cpu: 1 } } }, { kind: 'Pod' }],
  ['a bound', 'admission/limit-range', { limit: { min: { cpu: 1 } } }, { limit: { min: { cpu: 4 } } }],
  ['a default limit', 'admission/limit-range', {}, { limit: { default: { cpu: 1 } } }],
  [
    'an amount',
    'admission/limit-range',
    { limit: { min: { cpu: 3 } } },
    { spec: { containers: [container('c', cpu(2))] } },
  ],
  [
    'being no sidecar',
    'admission/limit-range',
    { limit: POD_MIN, spec: withInit({ restartPolicy: 'Always' }) },
    { spec: withInit() },
  ],
  [
    'having no resources of its own',
    'admission/limit-range',
    { limit: POD_MIN, spec: { resources: cpu(4) } },
    { spec: {} },
  ],
]) {
  test(`a pod that differs only in ${input} is judged by itself`, () => {
    const hasRule = (found) => found.some((finding) => finding.startsWith(rule));
    const changed = team('b', { ...first, ...change });
    assert.equal([hasRule(findings(team('b', first))), hasRule(findings(changed))], [false, true]);
    assert.equal(findings(team('a', first), changed), findings(changed));
  });
}

test('equal pods are each named with their own LimitRange', () => {
  const outside = { limit: { min: { cpu: 4 } } };
  const found = findings(team('a', outside), team('b', outside)).join('\n');
  assert.match(found, /LimitRange of-b/);
  assert.not.match(found, /of-a/);
});

const podText = (name, lines) =>
  `---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  containers:\n  - name: c\n    image: i\n${lines}`;

for (const [finding, lines] of [
  ['error pod/ports', '    ports:\n    - containerPort: 70000\n'],
  ['error schema/type', '    ports:\n    - containerPort: http\n'],
  ['error schema/unknown-field', '    resources:\n      request: {}\n'],
  ['warning apply/repeated-key', '    env:\n    - name: A\n    - name: A\n'],
]) {
  test(`${finding} in a shared block is found in each object`, () => {
    const names = ['a', 'b', 'c'];
    const found = findingsOf({ 'a.yaml': names.map((name) => podText(name, lines)).join('') });
    assert.equal(
      found,
      names.map((name) => `${finding} ${name}`),
    );
  });
}

test('a shared block that passes in one place is still judged by the rules of another', () => {
  const probe = (field) => `    ${field}:\n      tcpSocket: {port: 1}\n      successThreshold: 2\n`;
  const ready = ['a', 'b'].map((name) => podText(name, probe('readinessProbe')));
  const others = [podText('c', probe('livenessProbe')), podText('d', probe('lifecycle'))];
  assert.equal(unique(findingsOf({ 'a.yaml': [...ready, ...others].join('') })), [
    'error pod/probes c',
    'error schema/unknown-field d',
  ]);
});

test('data is equal only if its types and the order of its keys are', () => {
  const kept = onceForEqual((value) => ({ value }));
  const values = [1, '1', 2n ** 60n, String(2n ** 60n), null, [], {}, { a: 1, b: 1 }, { b: 1, a: 1 }, { a: null }];
  for (const value of values) assert.is(kept(value).value, value);
  assert.is(kept({ a: 1, b: 1 }).value, values[7]);
});

test('data that differs only in its nesting is not equal', () => {
  const kept = onceForEqual((...data) => ({ data }));
  const values = [
    [['a', 'b']],
    [['a'], 'b'],
    [[['a'], 'b']],
    [{ a: 'b' }],
    ['a', 'b'],
    [{ a: {} }, 'b'],
    [{ a: { b: 'b' } }],
  ];
  for (const data of values) assert.equal(kept(...data).data, data);
});

test('once it has remembered enough, new data is worked out each time', () => {
  const kept = onceForEqual((value) => ({ value }));
  const first = kept(0);
  for (let value = 1; value < 100_000; value++) kept(value);
  assert.is(kept(0), first);
  assert.equal(kept('new'), { value: 'new' });
  assert.is.not(kept('new'), kept('new'));
});

test("a Deployment's pods get the same verdict whether or not a quota looks at its ReplicaSet", () => {
  const labels = { app: 'w' };
  const spec = { hostPID: true, priorityClassName: 'gone', containers: [container('c', cpu(3))] };
  const items = [
    object('v1', 'Namespace', { name: 'b', labels: { 'pod-security.kubernetes.io/enforce': 'baseline' } }),
    object('scheduling.k8s.io/v1', 'PriorityClass', { name: 'other' }, { value: 1 }),
    object(
      'v1',
      'LimitRange',
      { name: 'l', namespace: 'b' },
      { spec: { limits: [{ type: 'Container', min: { cpu: 4 } }] } },
    ),
    object(
      'apps/v1',
      'Deployment',
      { name: 'w', namespace: 'b' },
      { spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } } },
    ),
  ];
  const quota = object('v1', 'ResourceQuota', { name: 'q', namespace: 'b' }, { spec: { hard: { services: 9 } } });
  const results = (...more) => runFunction('validate', { items: [...items, ...more] }).results;
  assert.is(unique(results().map(({ tags }) => tags.rule)).length, 3);
  assert.equal(results(quota), results());
});

test.run();
