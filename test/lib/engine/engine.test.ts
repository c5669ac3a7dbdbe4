// The engine's own promises, with functions made for the purpose.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inApplyOrder } from '../../../cli/rendering/apply-order';
import { runEngine } from '../../../lib/engine/engine';
import { defineRules, Outcome } from '../../../lib/function';

const RULES = defineRules('test', {
  mild: { severity: 'warning', summary: '' },
  fatal: { severity: 'error', fatal: true, summary: '' },
});

const kindOf = (kind) => ({ group: '', kind });
const object = (kind, name, annotations) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, ...(annotations && { annotations }) },
});
const names = ({ objects }) => objects.map(({ resource }) => `${resource.kind}/${resource.name}`);
const said = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);

/** A function that does something for each source of a kind, and counts its runs. */
function forEach(name, kind, act, more = {}) {
  const made = { name, runs: 0, ...more };
  made.run = (view) => {
    made.runs++;
    const outcome = new Outcome();
    for (const resource of view.sources.list(kindOf(kind))) act(outcome, resource, view);
    return outcome;
  };
  return made;
}

const maker = (name, from, to, suffix = '') =>
  forEach(name, from, (outcome, source) => outcome.generate(object(to, source.name + suffix), { source }));

function run(objects, functions, { catalogue = functions, overrides = {}, strict = false, namespace } = {}) {
  const plan = {
    steps: functions.map((each) => ({ function: each, settings: {} })),
    catalogue,
    rules: Object.values(RULES),
    overrides: new Map(Object.entries(overrides)),
    strict,
    settingsOrigin: () => undefined,
  };
  const manifests = objects.map((each) => ({ object: each, origin: { file: `${each.metadata.name}.yaml` } }));
  return runEngine(manifests, plan, { namespace });
}

test('functions converge in any order, and run again only for a kind that they read', () => {
  const functions = [maker('late', 'B', 'C'), maker('idle', 'X', 'Y'), maker('early', 'A', 'B')];
  assert.equal(names(run([object('A', 'a')], functions)).sort(), ['A/a', 'B/a', 'C/a']);
  assert.equal(
    functions.map(({ runs }) => runs),
    [2, 1, 1],
  );
});

test('a loop is an error that names it', () => {
  const { findings } = run([object('A', 'a')], [maker('ping', 'A', 'B'), maker('pong', 'B', 'A', 'x')]);
  assert.equal(
    findings.map(({ rule }) => rule),
    ['engine/loop'],
  );
  assert.match(findings[0].message, 'ping changes B and pong changes A');
});

test("earlier output is replaced and keeps its file; another function's stays", () => {
  const path = { 'internal.config.kubernetes.io/path': 'moved.yaml' };
  const by = (name) => ({ 'precast.dev/generated-by': name });
  const input = [
    object('B', 'a', { ...by('m'), ...path }),
    object('B', 'stale', by('m')),
    object('B', 'theirs', by('o')),
  ];
  const result = run([...input, object('A', 'a')], [maker('m', 'A', 'B')]);
  assert.equal(names(result), ['B/a', 'B/theirs', 'A/a']);
  assert.equal(result.objects[0].object.metadata.annotations, { ...by('m'), 'precast.dev/source': 'A/a', ...path });
});

test('a clash with a hand-written or a generated object is an error', () => {
  const { findings } = run([object('A', 'a'), object('B', 'a')], [maker('m', 'A', 'B')]);
  assert.equal(
    findings.map(({ rule, object }) => `${rule} ${object.kind}`),
    ['engine/clash A', 'engine/clash B'],
  );
  assert.equal(said(run([object('A', 'a')], [maker('m', 'A', 'B'), maker('n', 'A', 'B')])), ['error engine/clash']);
});

test('an identity may be in the items, the context and the base, but not twice in the items', () => {
  const copies = ['context', 'base'].map((role) => object('B', 'a', { 'precast.dev/input': role }));
  assert.equal(said(run([object('A', 'a'), ...copies], [maker('m', 'A', 'B')])), []);
  assert.equal(said(run([object('A', 'a'), { ...object('A', 'a'), apiVersion: 'v2' }], [])), ['error input/duplicate']);
});

test("functions never see a host's annotations, and two edits of one object both hold", () => {
  const host = { 'config.k8s.io/id': '1' };
  const annotate = (key) =>
    forEach(key, 'A', (outcome, resource) => {
      assert.not(resource.object.metadata.annotations?.['config.k8s.io/id']);
      outcome.edit(resource, (seen) => object('A', 'a', { ...seen.metadata.annotations, [key]: 'set' }));
    });
  const [entry] = run([object('A', 'a', host)], [annotate('p'), annotate('q')]).objects;
  assert.equal(entry.object.metadata.annotations, { ...host, p: 'set', q: 'set' });
  assert.equal(entry.editedBy, ['p', 'q']);
});

test('the consumed mark comes and goes with its own function only', () => {
  const marks = { 'config.kubernetes.io/local-config': 'true', 'precast.dev/consumed': 'true' };
  const consumes = [kindOf('A')];
  const eager = forEach('c', 'A', (outcome, resource) => outcome.consume(resource), { consumes });
  const idle = forEach('c', 'A', () => {}, { consumes });
  const after = (annotations, ...rest) =>
    run([object('A', 'a', annotations)], ...rest).objects[0].object.metadata.annotations;
  const users = { 'config.kubernetes.io/local-config': 'true' };
  assert.equal(after(undefined, [eager]), marks);
  assert.equal(after(users, [eager]), users);
  assert.equal(after(marks, [idle]), undefined);
  assert.equal(after(marks, [], { catalogue: [idle] }), marks);
});

test('the default namespace reaches input and generated objects, but no cluster-scoped one', () => {
  const { objects } = run([object('A', 'a'), object('Namespace', 'n')], [maker('m', 'A', 'B')], {
    namespace: 'team',
  });
  assert.equal(
    objects.map(({ object: { metadata } }) => metadata.namespace),
    ['team', undefined, 'team'],
  );
});

test("a finding on a generated object points at its source's file, and obeys its annotation", () => {
  const judge = forEach('judge', 'B', (outcome, on) => outcome.report(RULES.mild, on, ['spec'], 'Odd.'), {
    judgesOnly: true,
  });
  const judged = (annotations, options) => run([object('A', 'a', annotations)], [maker('m', 'A', 'B'), judge], options);
  const [{ message, place }] = judged().findings;
  assert.equal([message, place.file], ['Odd. (Generated from A a.)', 'a.yaml']);
  assert.equal(said(judged(undefined, { strict: true })), ['error test/mild']);
  assert.equal(said(judged(undefined, { overrides: { 'test/mild': 'off' } })), []);
  assert.equal(said(judged({ 'precast.dev/rules': 'test/mild=info' }, { overrides: { 'test/mild': 'off' } })), [
    'info test/mild',
  ]);
  for (const text of ['test/fatal=off', 'test/milt=off', 'test/mild', 3]) {
    assert.equal(said(judged({ 'precast.dev/rules': text })), ['error input/annotation', 'warning test/mild']);
  }
});

test('what is referred to is applied first, and a parent Queue before its child', () => {
  const queue = (name, parent) => ({
    ...object('Queue', name),
    apiVersion: 'scheduling.volcano.sh/v1beta1',
    spec: { parent },
  });
  const crd = { ...object('CustomResourceDefinition', 'c'), apiVersion: 'apiextensions.k8s.io/v1' };
  const input = [
    object('Pod', 'p'),
    queue('a', 'b'),
    queue('b', 'z'),
    queue('z'),
    object('Secret', 's'),
    object('Namespace', 'n'),
    crd,
  ];
  const objects = inApplyOrder(run(input, []).objects);
  assert.equal(objects.map(({ resource }) => resource.name).join(''), 'cnszbap');
});

test.run();
