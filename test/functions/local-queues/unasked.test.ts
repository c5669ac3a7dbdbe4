// What the function does when it runs only by default.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratchFolder } from '../../support/files';
import { findingsOf, manifest, namespace, resultsOf, settings } from '../../support/findings';
import { render } from '../../support/precast';

const kueue = (kind, metadata, spec) => manifest('kueue.x-k8s.io/v1beta2', kind, metadata, `spec: {${spec}}`);
const QUOTA = '[{coveredResources: [cpu], flavors: [{name: f, resources: [{name: cpu, nominalQuota: 8}]}]}]';
const selecting = (selector) =>
  kueue('ResourceFlavor', 'f', '') +
  kueue('ClusterQueue', 'main', `namespaceSelector: ${selector}, resourceGroups: ${QUOTA}`);
const team = (name) => namespace(`${name}, labels: {pool: main}`);
const [ALL, LABELLED] = ['{}', '{matchLabels: {pool: main}}'].map(selecting);
const UNASKED = ['warning local-queues/unasked main'];

for (const [name, text, args, expected] of [
  ['an empty selector', ALL, [], UNASKED],
  ['a selector that only excludes', selecting('{matchExpressions: [{key: a, operator: DoesNotExist}]}'), [], UNASKED],
  ['a hand-written queue', LABELLED + kueue('LocalQueue', 'own, namespace: a', 'clusterQueue: main'), [], UNASKED],
  ['a label', LABELLED, [], []],
  [
    'every default queue written by hand',
    ALL + kueue('LocalQueue', 'default, namespace: a', 'clusterQueue: main'),
    [],
    [],
  ],
  ['--only', ALL, ['--only', 'local-queues'], []],
  ['functions', ALL + settings('functions: [all]'), [], []],
  ['its own settings', ALL + settings('localQueues: {}'), [], []],
  ["another's settings", ALL + settings('decorators: {}'), [], UNASKED],
  [
    'a label that no Namespace has',
    selecting('{matchLabels: {pool: mian}}'),
    [],
    ['info local-queues/no-namespace main'],
  ],
]) {
  test(`default queues, with ${name}`, () => {
    assert.equal(findingsOf({ 'a.yaml': team('a') + text }, ['.', ...args]), expected);
  });
}

test('the warning names the namespaces, and the queues are still made', () => {
  const cwd = scratchFolder({ 'a.yaml': ALL + namespace('storage') + team('a') });
  assert.match(resultsOf(cwd)[0].message, '2 new LocalQueues named "default", in a and storage');
  assert.is(render(['.'], { cwd }).objects.filter(({ kind }) => kind === 'LocalQueue').length, 2);
});

test('a repository with no Namespace at all gets no note on its selectors', () => {
  assert.equal(findingsOf({ 'a.yaml': LABELLED }), []);
});

const POD = 'restartPolicy: Never, containers: [{name: c, image: i, resources: {requests: {cpu: 9}}}]';
const SPLIT = {
  'platform/all.yaml': LABELLED + team('a') + team('b'),
  'a/job.yaml': manifest('batch/v1', 'Job', 'train, namespace: a', `spec: {template: {spec: {${POD}}}}`),
  'c/namespace.yaml': team('c'),
};

for (const [args, expected] of [
  ['a', []],
  ['c', ['c']],
  ['a --only local-queues', ['a', 'b']],
]) {
  test(`render ${args} --context platform has the LocalQueues of [${expected}]`, () => {
    const { status, objects } = render([...args.split(' '), '--context', 'platform'], { cwd: scratchFolder(SPLIT) });
    const places = objects.filter(({ kind }) => kind === 'LocalQueue').map(({ metadata }) => metadata.namespace);
    assert.equal([status, places], [0, expected]);
  });
}

test("another app's queue still counts for the verdict", () => {
  assert.equal(findingsOf(SPLIT, ['a', '--context', 'platform']), ['warning kueue/too-large train']);
});

test.run();
