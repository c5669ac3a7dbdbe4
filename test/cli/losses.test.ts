// An object that is missing from the output gets pruned, so nothing goes missing in silence.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { generate } from '../support/argocd';
import { readFiles, scratchFolder, writeFiles } from '../support/files';
import { configMap, definition, findingsOf, manifest, namespace, resultsOf, settings } from '../support/findings';
import { succeeded } from '../support/hosts';
import { inProcess, render } from '../support/precast';
import { testWith } from '../support/programs';
import { commit, git, repository } from '../support/repository';

const A = configMap('a');
const namesOf = ({ objects }) => objects.map(({ metadata }) => metadata.name);
const MARKERS = definition(
  'markers',
  `resources: [{id: spaces, externalRef: {apiVersion: v1, kind: NamespaceList}},
  {id: marker, forEach: '\${spaces}', template: {apiVersion: v1, kind: ConfigMap, metadata: {name: marker, namespace: '\${each.metadata.name}'}}}]`,
);

for (const [name, files] of Object.entries({
  'a decorator that watches nothing': { 'a.yaml': MARKERS },
  'only local-config': { 'a.yaml': configMap("a, annotations: {config.kubernetes.io/local-config: 'true'}") },
  'only context': { 'a.yaml': configMap('a, annotations: {precast.dev/input: context}') },
  'only settings, with the marker': { 'a.yaml': settings('marker: true') },
  'the marker and an idle decorator': { 'a.yaml': settings('marker: true') + MARKERS },
  'an empty List': { 'a.yaml': 'apiVersion: v1\nkind: List\nitems: []\n' },
  'a kustomization that lists nothing': { 'a.yaml': A, 'kustomization.yaml': 'resources: []\n' },
  'only ignored files': { 'a.yaml': A, '.krmignore': '*.yaml\n' },
})) {
  test(`render and the plugin refuse to print nothing: ${name}`, () => {
    const cwd = scratchFolder(files);
    for (const { status, stdout, stderr } of [render(['.'], { cwd }), inProcess(['argocd'], { cwd })]) {
      assert.equal([status, stdout], [1, '']);
      assert.match(stderr, /error: .*\[input\/empty\]/);
    }
  });
}

test('an empty output leaves the folder of --out as it was, unless the rule is off', () => {
  const cwd = scratchFolder({ 'app/policy.yaml': MARKERS, 'app/spaces.yaml': namespace('shop') });
  const renderInto = () => inProcess(['render', 'app', '--out', 'out'], { cwd });
  succeeded(renderInto());
  const before = readFiles(join(cwd, 'out'));
  writeFiles(cwd, { 'app/spaces.yaml': '' });
  assert.equal([renderInto().status, readFiles(join(cwd, 'out'))], [1, before]);
  writeFiles(cwd, { 'app/precast.yaml': settings("rules: {input/empty: 'off'}") });
  assert.equal([renderInto().status, readFiles(join(cwd, 'out'))], [0, {}]);
});

test('a folder of definitions may be checked by itself', () => {
  assert.equal(findingsOf({ 'a.yaml': MARKERS }, ['.', '--strict']), ['info input/empty']);
});

for (const [args, files, input, named] of [
  ['-', {}, '', '<stdin>'],
  ['-', {}, '# Source: chart/templates/off.yaml\n---\n', '<stdin>'],
  ['-', {}, 'apiVersion: v1\nkind: List\nitems: []\n', undefined],
  ['--context -', {}, '', '<stdin>'],
  ['b.yaml', { 'b.yaml': '' }, '', 'b.yaml'],
  ['b', { 'b/README.md': 'Soon.' }, '', 'b'],
  ['b', { 'b/kustomization.yaml': 'resources: []' }, '', 'b'],
  ['b', { 'b/b.yaml': configMap('b'), 'b/.krmignore': 'b.yaml' }, '', 'b'],
  ['app/a.yaml', {}, '', undefined],
  ['precast.yaml', { 'precast.yaml': settings('') }, '', undefined],
]) {
  test(`an empty source beside another: ${JSON.stringify([args, files, input])}`, () => {
    const found = findingsOf({ 'app/a.yaml': A, ...files }, ['app', ...args.split(' ')], { input });
    assert.equal(found, named ? [`warning input/empty-source ${named}`] : []);
  });
}

testWith(['git'], 'a submodule is an error until it is fetched, or ignored', () => {
  const policies = repository({ 'b.yaml': configMap('b') });
  const origin = repository({ 'app/a.yaml': A, 'overlay/kustomization.yaml': 'resources: [../app/my policies]\n' });
  const local = ['-c', 'protocol.file.allow=always'];
  git(origin, ...local, 'submodule', '--quiet', 'add', policies, 'app/my policies');
  commit(origin);
  const cwd = scratchFolder();
  git(cwd, 'clone', '--quiet', origin, '.');
  for (const path of ['app', 'app/my policies']) {
    assert.equal(findingsOf(cwd, [path]), ['error input/submodule app/my policies']);
  }
  assert.equal(findingsOf(cwd, ['app/a.yaml', '--context', 'app/my policies']), [
    'error input/submodule app/my policies',
  ]);
  assert.match(render(['overlay'], { cwd }).stderr, /error: .*git submodule update/);
  assert.match(generate(cwd, { path: 'app' }).stderr, /error: .*\[input\/submodule\]/);
  writeFiles(cwd, { 'app/.krmignore': 'my policies\n' });
  assert.equal(findingsOf(cwd, ['app']), []);
  writeFiles(cwd, { 'app/.krmignore': '' });
  git(cwd, ...local, 'submodule', '--quiet', 'update', '--init');
  mkdirSync(join(cwd, 'app/no submodule'));
  assert.equal(namesOf(render(['app'], { cwd })), ['a', 'b']);
});

const bare = (name) => configMap(name).slice('---\n'.length);

for (const joint of [
  '---\n\ufeff',
  '\ufeff---\n',
  '---\r\n\ufeff',
  '---\n\ufeff# Saved on Windows\n',
  '---\n# Source: b.yaml\n\ufeff',
  '---\n  # Source: b.yaml\n  \n\ufeff',
  '--- # b.yaml\n\ufeff',
  '---\n\ufeff---\n',
  '---\n\ufeff\ufeff',
  '---\n\ufeff# One\n\ufeff# Two\n',
]) {
  test(`a BOM between documents loses neither: ${JSON.stringify(joint).replaceAll('\ufeff', '<BOM>')}`, () => {
    const result = render(['-'], { input: `\ufeff${bare('a')}${joint}${bare('b')}` });
    assert.equal([namesOf(result), result.stderr, result.stdout.includes('\ufeff')], [['a', 'b'], '', false]);
  });
}

const defines = (kind, metadata = kind.toLowerCase()) =>
  definition(
    metadata,
    `schema: {apiVersion: v1, kind: ${kind}, spec: {text: string}},
  resources: [{id: page, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: '\${schema.metadata.name}'}}}]`,
  );
const instance = (kind, metadata = 'one') => manifest('kro.run/v1', kind, `${metadata}, namespace: shop`, 'spec: {}');
const IN_CLUSTER = 'live, annotations: {precast.dev/input: context}';

for (const [name, more, args, severity] of [
  ['no definition has an instance', '', [], 'warning'],
  [
    'its instances are in the cluster',
    defines('Memo') + instance('Memo') + instance('Note', IN_CLUSTER),
    [],
    'warning',
  ],
  ['a decorator runs', MARKERS, [], 'info'],
  ['another definition has an instance', defines('Memo') + instance('Memo'), [], 'info'],
  ['the function is named', '', ['--only', 'decorators'], 'info'],
  ['the function has settings', settings('decorators: {}'), [], 'info'],
]) {
  test(`a definition with no instance is dropped with a ${severity} if ${name}`, () => {
    const results = resultsOf({ 'a.yaml': A + defines('Note') + more }, ['.', ...args]);
    const [found, ...others] = results.filter(({ tags }) => tags.rule === 'decorators/no-instance');
    assert.equal([found.severity, found.resourceRef.name, others], [severity, 'note', []]);
    assert.match(found.message, 'precast.dev/skip');
  });
}

test('a definition that is left to kro is printed', () => {
  const result = render(['-', '--strict'], { input: defines('Note', "note, annotations: {precast.dev/skip: 'true'}") });
  assert.equal([result.status, namesOf(result)], [0, ['note']]);
});

test.run();
