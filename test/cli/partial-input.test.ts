// Files that are odd or broken, and what `check` still says of the others.
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratchFolder, writeFiles } from '../support/files';
import { configMap, definition, findingsOf, manifest, resultsOf } from '../support/findings';
import { sarifFaults } from '../support/formats';
import { inProcess, precast, render } from '../support/precast';
import { outputOf, testWith } from '../support/programs';
import { repository } from '../support/repository';

const TYPO = { 'typo.yaml': configMap('typo', 'dta: {}') };
const FOUND = 'error schema/unknown-field typo';

for (const [name, files, first] of [
  ['bad syntax', { 'a.yaml': 'a: [\n' }, 'input/syntax a.yaml'],
  ['bytes that are no text', { 'a.yaml': Buffer.from([0x61, 0x3a, 0x20, 0xe9, 0x0a]) }, 'input/syntax a.yaml'],
  ['half a manifest', { 'a.yaml': 'kind: ConfigMap\nmetadata: {name: a}\n' }, 'input/shape a'],
  ['a bad document in the same file', { 'typo.yaml': `a: [\n${TYPO['typo.yaml']}` }, 'input/syntax typo.yaml'],
  [
    'a bad file of a kustomization',
    { 'a.yaml': 'a: [\n', 'kustomization.yaml': 'resources: [a.yaml, typo.yaml]' },
    'input/syntax a.yaml',
  ],
  [
    'a missing file of a kustomization',
    { 'kustomization.yaml': 'resources: [a.yaml, typo.yaml]' },
    'input/kustomization kustomization.yaml',
  ],
]) {
  test(`check goes on past ${name}, and render prints nothing`, () => {
    const cwd = scratchFolder({ ...TYPO, ...files });
    assert.equal(findingsOf(cwd), [`error ${first}`, FOUND]);
    assert.is(render(['.'], { cwd }).stdout, '');
  });
}

test('what the unreadable file may hold is not called missing, deleted or removed', () => {
  const queue = (name, spec = '') => manifest('scheduling.volcano.sh/v1beta1', 'Queue', name, `spec: {${spec}}`);
  const cwd = scratchFolder({
    'old/a.yaml': queue('org') + queue('team', 'parent: org'),
    'new/org.yaml': `${queue('org')}[`,
    'new/team.yaml': queue('team', 'parent: org'),
  });
  assert.equal(findingsOf(cwd, ['new', '--base', 'old']), ['error input/syntax new/org.yaml']);
  const { status, stdout } = inProcess(['diff', 'new', '--base', 'old'], { cwd });
  assert.equal([status, stdout.includes('removed')], [1, false]);
});

for (const [pipe, files, expected] of [
  ['a.yaml', {}, 1],
  ['a.yaml', { 'kustomization.yaml': 'resources: [a.yaml]' }, 1],
  ['a.yaml', { 'kustomization.yaml': 'resources: [b.yaml]\npatches: [{path: a.yaml}]' }, 1],
  ['kustomization.yaml', {}, 1],
  ['.krmignore', {}, 1],
  ['Kptfile', {}, 0],
  ['log', {}, 0],
  ['a.yaml', { '.krmignore': 'a.yaml' }, 0],
]) {
  test(`a named pipe ${pipe} is not opened, beside ${JSON.stringify(files)}`, () => {
    const cwd = scratchFolder({ 'b.yaml': configMap('b'), ...files });
    outputOf('mkfifo', [join(cwd, pipe)]);
    const { status, stdout } = precast(['check', '.'], { cwd });
    assert.equal([status, stdout.includes('is a pipe or a device')], [expected, expected === 1], stdout);
  });
}

for (const [name, text, data, expected] of [
  ['in a block', configMap('a', 'data:\n  k: one\n  k: two'), { k: 'two' }, 'warning input/repeated-key a'],
  ['in braces', configMap('a', 'data: {k: one, "k": two}'), { k: 'two' }, 'warning input/repeated-key a'],
  ['at the top', configMap('a', 'data: {j: one}\ndata: {k: two}'), { k: 'two' }, 'warning input/repeated-key a'],
  [
    'in JSON',
    '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"k": "one", "k": "two"}}',
    { k: 'two' },
    'warning input/repeated-key a',
  ],
  [
    'named kind, below the top',
    configMap('a', 'data: {kind: a, kind: b}'),
    { kind: 'b' },
    'warning input/repeated-key a',
  ],
  ['as a missing "---" leaves it', configMap('a') + configMap('b').slice(4), undefined, 'error input/syntax a.yaml'],
]) {
  test(`a repeated key ${name}`, () => {
    const cwd = scratchFolder({ 'a.yaml': text });
    assert.equal([findingsOf(cwd), render(['.'], { cwd }).objects[0]?.data], [[expected], data]);
  });
}

test("other tools' files raise no note, and a values file does", () => {
  const tools = ['package.json', 'package-lock.json', 'tsconfig.json', 'renovate.json', '.prettierrc.json'];
  const files = Object.fromEntries(tools.map((name) => [name, '// Not even JSON\n{"name": "a"}']));
  assert.equal(findingsOf({ ...files, 'a.yaml': configMap('a'), 'values.yaml': 'a: b' }), [
    'info input/not-a-manifest values.yaml',
  ]);
});

test('a manifest is read whatever its file is called', () => {
  assert.equal(findingsOf({ '.typo.yaml': TYPO['typo.yaml'] }), [FOUND]);
});

test('a watch on a custom kind that nothing defines gets a note with the near one', () => {
  const watching = (kind) =>
    definition(
      'd',
      `resources: [{id: found, externalRef: {apiVersion: kueue.x-k8s.io/v1beta2, kind: ${kind}List}},
  {id: out, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: out}}}]`,
    );
  const [note, ...others] = resultsOf({ 'a.yaml': watching('LocalQeueu') });
  assert.equal([note.severity, note.tags.rule, others], ['info', 'decorators/undefined-kind', []]);
  assert.match(note.message, /Did you mean .*LocalQueue/);
  assert.equal(findingsOf({ 'a.yaml': watching('LocalQueue') }), []);
});

testWith(['git'], 'in SARIF, a finding with no file is put at the first manifest, or else at PATH', () => {
  const cwd = repository({ 'empty/README.md': '' });
  writeFiles(cwd, { 'new/a.yaml': configMap('a') });
  for (const [args, expected] of [
    [['new', '--base', 'HEAD'], 'new/a.yaml'],
    [['empty'], 'empty'],
  ]) {
    const log = JSON.parse(inProcess(['check', '--format=sarif', ...args], { cwd }).stdout);
    const uris = log.runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    assert.equal([sarifFaults(log), uris], [[], [expected]]);
  }
});

test('a GitHub annotation has its place in the message too, since only ten are shown', () => {
  const { stdout } = inProcess(['check', '--format=github', '.'], { cwd: scratchFolder(TYPO) });
  assert.match(stdout, /^::error file=typo.yaml,line=5,.*::typo.yaml:5:1: /);
});

test.run();
