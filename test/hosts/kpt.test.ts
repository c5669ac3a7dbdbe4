import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readFiles, ROOT, scratchFolder, writeFiles } from '../support/files';
import { appliedObjects, copyOfExample, kpt, succeeded } from '../support/hosts';
import { inProcess, render, runFunction } from '../support/precast';
import { testWith } from '../support/programs';

const renderInPlace = (folder) => kpt(['fn', 'render', '--allow-exec', '--truncate-output=false'], folder);
const commentsIn = (text) => text.match(/# .*/g) ?? [];

function wiredPlatform(files = {}) {
  const folder = copyOfExample('platform');
  writeFiles(folder, files);
  succeeded(inProcess(['init', 'kpt', folder]));
  return folder;
}

testWith(['kpt'], 'an in-place render keeps sources and comments, and a second one changes no file', () => {
  const folder = wiredPlatform({
    'values[1].yaml': 'not: a manifest\n',
    '.github/workflows/ci.yml': 'on: push\n',
    'tools/node_modules/a/package.json': '{"name": "a"}\n',
  });
  const sources = readFiles(folder);
  succeeded(renderInPlace(folder));
  const first = readFiles(folder);
  for (const [path, text] of Object.entries(sources)) assert.equal(commentsIn(first[path]), commentsIn(text), path);
  assert.match(first['teams/assistant.yaml'], 'kind: RoleBasedGroup');
  assert.match(first['generated/search/localqueue.kueue.x-k8s.io_default.yaml'], 'clusterQueue: services');
  assert.equal(
    appliedObjects(
      Object.values(first)
        .filter((text) => text.includes('kind:'))
        .join('---\n'),
    ),
    appliedObjects(render([join(ROOT, 'examples/platform')]).stdout),
  );
  succeeded(renderInPlace(folder));
  assert.equal(readFiles(folder), first);
});

testWith(['kpt'], 'what a removed source made is removed, and a skipped source is handed back', () => {
  const folder = wiredPlatform();
  succeeded(renderInPlace(folder));
  const team = readFiles(folder)['teams/assistant.yaml'];
  writeFiles(folder, { 'teams/assistant.yaml': team.replace('  annotations:\n', '$&    precast.dev/skip: "true"\n') });
  succeeded(renderInPlace(folder));
  const files = readFiles(folder);
  assert.not(Object.keys(files).some((path) => path.includes('chat')));
  assert.not.match(files['teams/assistant.yaml'], /local-config|consumed/);
});

testWith(['kpt'], 'anchors, merges and the spelling of numbers survive an edit', () => {
  const queue = `apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: anchored
spec:
  weight: 0 # becomes 1
  priority: 0x10
  capability: &share
    cpu: "8" # shared
  deserved:
    <<: *share
`;
  const folder = wiredPlatform({ 'anchored.yaml': queue });
  succeeded(renderInPlace(folder));
  const text = readFiles(folder)['anchored.yaml'];
  for (const part of ['weight: 1 # becomes 1', '0x10', '&share', '*share', '# shared']) assert.match(text, part);
});

testWith(['kpt'], 'the same kind and name in two groups get two files', () => {
  const resource = (id, group) =>
    `  - id: ${id}\n    template: {apiVersion: ${group}/v1, kind: Widget, metadata: {name: w, namespace: search}}\n`;
  const head =
    'apiVersion: kro.run/v1alpha1\nkind: ResourceGraphDefinition\nmetadata: {name: two}\nspec:\n  resources:\n';
  const folder = wiredPlatform({ 'two.yaml': head + resource('a', 'a.example.com') + resource('b', 'b.example.com') });
  succeeded(renderInPlace(folder));
  assert.equal(
    Object.keys(readFiles(folder)).filter((path) => path.includes('widget')),
    ['generated/search/widget.a.example.com_w.yaml', 'generated/search/widget.b.example.com_w.yaml'],
  );
});

testWith(['kpt'], 'a finding is shown once, and a failure changes no file', () => {
  const orphan =
    'apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {name: q}\nspec: {parent: nowhere}\n';
  const folder = wiredPlatform({ 'orphan.yaml': orphan });
  const before = readFiles(folder);
  const { status, stderr } = renderInPlace(folder);
  assert.is(status, 1);
  assert.is(stderr.split('\n').filter((line) => line.includes('nowhere')).length, 1, stderr);
  assert.equal(readFiles(folder), before);
});

testWith(['kpt'], 'kpt fn eval passes settings as a ConfigMap', () => {
  const folder = copyOfExample('platform');
  succeeded(kpt(['fn', 'eval', '--exec', 'precast fn local-queues', '--', 'localQueues.localQueueName=batch'], folder));
  assert.match(readFiles(folder)['generated/search/localqueue.kueue.x-k8s.io_batch.yaml'], 'name: batch');
});

testWith(['kpt'], 'a render at the root of the repository changes nothing', () => {
  const copy = scratchFolder();
  cpSync(ROOT, copy, {
    recursive: true,
    filter: (path) => !['node_modules', '.git', '.programs'].includes(basename(path)),
  });
  const before = readFiles(copy);
  const result = renderInPlace(copy);
  succeeded(result);
  assert.match(result.stderr, 'in 3 package(s)');
  assert.equal(readFiles(copy), before);
});

testWith(['kpt'], 'a List stays in its file, and its marks go for its members', () => {
  const list = (metadata, ...items) => `apiVersion: v1\nkind: List\nmetadata: ${metadata}\nitems:\n${items.join('')}`;
  const queue = (name, parent) =>
    `- apiVersion: scheduling.volcano.sh/v1beta1\n  kind: Queue\n  metadata: {name: ${name}} # kept\n  spec:\n    parent: ${parent}\n`;
  const marks = '{precast.dev/input: context, config.kubernetes.io/local-config: "true"}';
  const dump = list(`{name: dump, annotations: ${marks}}`, queue('live', 'root'));
  const folder = wiredPlatform({ 'dump.yaml': dump, 'mine.yaml': list('{name: mine}', queue('mine', 'live')) });
  succeeded(renderInPlace(folder));
  const files = readFiles(folder);
  assert.is(files['dump.yaml'], dump);
  assert.match(files['mine.yaml'], /# kept\n[^]*weight: 1/);
  assert.not(Object.keys(files).some((path) => path.includes('queue_')));
  const names = render([folder]).objects.map(({ metadata }) => metadata.name);
  assert.equal([names.includes('mine'), names.includes('live')], [true, false]);
});

testWith(['kpt'], 'a text as PyYAML writes it survives kpt, which puts its closing quote in the first column', () => {
  const text = "apiVersion: v1\ndata:\n  run: 'a\n\n    b\n\n    '\nkind: ConfigMap\nmetadata:\n  name: a\n";
  const stream = succeeded(
    kpt(['fn', 'eval', '--exec', 'precast fn', '-o', 'unwrap'], scratchFolder({ 'a.yaml': text })),
  );
  assert.equal(render(['-'], { input: stream }).objects[0].data, { run: 'a\nb\n' });
});

test("render warns of a Kptfile's other mutators, and does not print kpt's inventory", () => {
  const cwd = scratchFolder({
    'a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n',
    Kptfile:
      'apiVersion: kpt.dev/v1\nkind: Kptfile\npipeline: {mutators: [{exec: ./label --token x}, {exec: precast fn}]}\n',
    'resourcegroup.yaml': 'apiVersion: kpt.dev/v1alpha1\nkind: ResourceGroup\nmetadata: {name: inventory}\n',
  });
  const { objects, stderr } = render(['.'], { cwd });
  assert.equal(
    objects.map(({ kind }) => kind),
    ['Namespace'],
  );
  assert.match(stderr, /warning: .*Only kpt runs \.\/label, so .*\[input\/kpt-mutators\]/);
});

test('no result has a field without a resourceRef', () => {
  const items = [
    { apiVersion: 'v1', kind: 'ConfigMap' },
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, dta: {} },
  ];
  const results = [{}, { functons: [] }].flatMap((config) => runFunction('all', { items, config }).results);
  assert.ok(results.some(({ field }) => field));
  assert.equal(
    results.filter(({ field, resourceRef }) => field && !resourceRef),
    [],
  );
});

test.run();
