import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { version } from '../../package.json';
import { ROOT, scratchFolder } from '../support/files';
import { EXECUTABLE, inProcess, render, settings } from '../support/precast';
import { outputOf } from '../support/programs';

const namespace = (name) => `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n`;
const queue = (name, spec = '{}') =>
  `apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata:\n  name: ${name}\nspec: ${spec}\n`;
const renderFiles = (files, ...args) => render(['.', ...args], { cwd: scratchFolder(files) });
const namesIn = ({ objects }) => objects.map(({ metadata }) => metadata.name);

const CLEAN = `${namespace('a')}---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: b\ndata:\n  text: |\n    é\n    two\n`;
const OBJECTS = renderFiles({ 'a.yaml': CLEAN }).objects;
const utf16 = (text) => Buffer.from(text, 'utf16le');

for (const [name, content] of Object.entries({
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  'a BOM': `\ufeff${CLEAN}`,
  'a BOM in each joined file': `\ufeff${CLEAN.replace('---\n', '---\n\ufeff')}`,
  'UTF-16 LE': utf16(`\ufeff${CLEAN}`),
  'UTF-16 BE without a BOM': utf16(CLEAN).swap16(),
  'no final newline': CLEAN.trimEnd(),
  'markers and comments': `# head\n---\n---  # empty\n${CLEAN.replace('---', '...\n# between\n--- # next')}...\n`,
  'a List': toYaml({ apiVersion: 'v1', kind: 'List', items: OBJECTS, metadata: { resourceVersion: '' } }),
  'JSON with tabs': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: OBJECTS }, null, '\t'),
  'JSON objects one after another': OBJECTS.map((object) => `${JSON.stringify(object, null, 2)}\n`).join(''),
})) {
  test(`a file with ${name} gives the same objects`, () => {
    const result = renderFiles({ 'with space/a.yaml': content });
    assert.is(OBJECTS.length, 2);
    assert.equal([result.stderr, result.objects], ['', OBJECTS]);
  });
}

test('an untouched object is printed as it was written', () => {
  const text = '# why\napiVersion: v1\nkind:   Namespace\n\nmetadata: {name: a}   # inline\n';
  assert.is(renderFiles({ 'a.yaml': text }).stdout, `---\n${text}`);
});

test("kustomize's built-in plugins are never rendered", () => {
  const plugin = 'apiVersion: builtin\nkind: LabelTransformer\nmetadata:\n  name: labels\n';
  assert.equal(namesIn(renderFiles({ 'a.yaml': namespace('a'), 'labels.yaml': plugin })), ['a']);
});

test('a pipe is read like a file', () => {
  const printed = outputOf('sh', ['-c', 'cat | "$0" render /dev/stdin', EXECUTABLE], { input: namespace('a') });
  assert.is(printed, `---\n${namespace('a')}`);
});

test("an editor's lock and a resource fork are passed over", () => {
  const cwd = scratchFolder({ 'a.yaml': namespace('a'), '._a.yaml': Buffer.from([0, 5, 22, 7, 255]) });
  symlinkSync('nobody.1', join(cwd, '.#a.yaml'));
  assert.equal(namesIn(render(['.'], { cwd })), ['a']);
});

test('what is not a manifest is passed over', () => {
  const result = renderFiles({
    'a.yml': namespace('a'),
    'b.json': '{"name": "not a manifest"}',
    'c.txt': namespace('c'),
    '.hidden/d.yaml': namespace('d'),
    'node_modules/e.yaml': namespace('e'),
    '.krmignore': 'drafts/\n*.tmp.yaml\n',
    'drafts/f.yaml': '{{ broken',
    'sub/.krmignore': '!kept.tmp.yaml\n',
    'sub/kept.tmp.yaml': namespace('g'),
    'sub/h.tmp.yaml': namespace('h'),
    'sub/kustomization.yaml': 'resources: []\n',
    'settings.yaml': toYaml(settings({})),
  });
  assert.equal(namesIn(result), ['a', 'g']);
  assert.match(result.stderr, /^b.json:1:1: info: [^\n]*\n$/);
});

test('linked folders are followed, each once', () => {
  const cwd = scratchFolder({ 'a.yaml': namespace('a') });
  const other = scratchFolder({ 'b.yaml': namespace('b') });
  for (const [target, name] of [
    [other, 'one'],
    [other, 'two'],
    [cwd, 'loop'],
  ]) {
    symlinkSync(target, join(cwd, name));
  }
  assert.equal(namesIn(render(['.', 'a.yaml'], { cwd })), ['a', 'b']);
});

test('stdin, --only, --config and --namespace', () => {
  const input = `${queue('q')}---\napiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: s # kept\n`;
  const cwd = scratchFolder({ 'only.yaml': toYaml(settings({ functions: ['validate'] })) });
  const specOf = (...args) => render(['-', ...args], { input, cwd }).objects[1].spec;
  assert.equal(specOf('--only', 'validate,decorators'), {});
  assert.equal(specOf('--config', 'only.yaml'), {});
  assert.equal(specOf('--config', 'only.yaml', '--only=volcano-queues'), { weight: 1, reclaimable: true });
  assert.match(render(['-', '--namespace', 'team'], { input }).stdout, '  name: s # kept\n  namespace: team\n');
});

test('the context and the base are read but not rendered, even inside PATH', () => {
  const files = {
    'q.yaml': queue('child', '{parent: live}'),
    'cluster/q.yaml': queue('live'),
    'old/q.yaml': queue('default'),
  };
  assert.equal(namesIn(renderFiles({ ...files, '.krmignore': 'old\n' }, '--context', 'cluster')), ['child']);
  assert.match(renderFiles(files, '--context', 'cluster', '--base', 'old').stderr, /error: Queue default: .*delet/);
});

for (const [name, content, expected] of [
  ['a fault in a later document', `${namespace('b')}---\na: 1\n b: 2\n`, /^bad.yaml:7:\d+: error: .*not valid YAML/],
  ['a duplicate', namespace('a'), /^bad.yaml:4:3: error: .*the first is at a.yaml:4:3/],
  ['only a kind', 'kind: Namespace\nmetadata: {name: b}\n', /^bad.yaml:1:1: error: .*no apiVersion/],
  ['a misspelt key', 'apiversion: v1\nkind: Namespace\nmetadata: {name: b}\n', /"apiversion" a misspelling/],
  ['a number for a name', namespace(2024), /^bad.yaml:4:3: error: .*Put it in quotes/],
  ['a list for metadata', namespace('b').replace('  name', '- name'), /^bad.yaml:3:1: error: .*must be a map/],
  ['a bare list of objects', JSON.stringify(OBJECTS), /bare list/],
  ['capitals', 'ApiVersion: v1\nKind: Namespace\n', /^bad.yaml:1:1: error: .*case-sensitive/],
  ['no spaces', 'apiVersion:v1\nkind:Namespace\n', /^bad.yaml:1:1: error: .*space after each colon/],
  ['an LFS pointer', 'version https://git-lfs.example/v1\noid sha256:0\n', /^bad.yaml:1:1: error: .*git lfs pull/],
  [
    'settings of a misspelt group',
    toYaml({ ...settings({}), apiVersion: 'precast.io/v1alpha1' }),
    /^bad.yaml:1:1: error: .*precast.dev/,
  ],
  ['a fault in a List', 'apiVersion: v1\nkind: List\nitems:\n- kind: A\n', /^bad.yaml:4:3: error/],
  ['Latin-1', Buffer.from(`${namespace('b')}# é\n`, 'latin1'), /^bad.yaml:5:3: error: .*UTF-8/],
  ['an unknown setting', toYaml(settings({ stict: true })), /^bad.yaml:6:3: error: .*Did you mean "strict"/],
  [
    'two settings objects',
    `${toYaml(settings({}))}---\n${toYaml(settings({}))}`,
    /^bad.yaml:7:1: error: .*two settings/,
  ],
  ['an empty list of functions', toYaml(settings({ functions: [] })), /^bad.yaml:6:3: error: .*functions is empty/],
  ['an unknown role', `${namespace('b')}  annotations: {precast.dev/input: live}\n`, /"context" or "base"/],
]) {
  test(`${name} is an error with its place, and nothing is printed`, () => {
    const { status, stdout, stderr } = renderFiles({ 'a.yaml': namespace('a'), 'bad.yaml': content });
    assert.equal([status, stdout], [1, '']);
    assert.match(stderr, expected);
  });
}

test('a missing path and an empty folder are errors', () => {
  assert.match(renderFiles({ 'a.yaml': namespace('a') }, 'gone').stderr, /^gone: error: There is no such file/);
  assert.is(renderFiles({}).status, 1);
});

for (const [args, expected] of [
  [['rendr'], 'Did you mean "render"'],
  [['render'], 'Give a PATH'],
  [['render', '.', '--strcit'], 'Did you mean "--strict"'],
  [['render', '.', '--config'], '--config needs FILE'],
  [['render', '.', '--only', 'local-queue'], 'Did you mean "local-queues"'],
  [['render', '.', '--namespace', 'A_B'], '--namespace must'],
  [['render', '-', '--context', '-'], 'only once'],
  [['fn', 'nothing'], 'must be one of'],
  [['init'], 'takes one host'],
  [['init', 'kpt', 'package.json'], 'not a folder'],
  [['init', 'helm'], 'kustomize, kpt, argocd'],
]) {
  test(`${args.join(' ')} is wrong usage`, () => {
    const { status, stdout, stderr } = inProcess(args);
    assert.equal([status, stdout], [2, '']);
    assert.match(stderr, expected);
  });
}

test('--help and --version', () => {
  assert.match(inProcess(['--help']).stdout, 'volcano-queues');
  assert.match(inProcess(['render', '-h']).stdout, '--no-kustomize');
  assert.is(inProcess(['--version']).stdout, `${version}\n`);
});

test('the context is not rendered, by whatever link it is named or reached', () => {
  const [cwd, other] = [scratchFolder({ 'a.yaml': namespace('a'), 'cluster/b.yaml': namespace('b') }), scratchFolder()];
  symlinkSync(cwd, join(other, 'link'));
  symlinkSync('cluster', join(cwd, 'live'));
  assert.equal(namesIn(render(['.', '--context', join(other, 'link/cluster')], { cwd })), ['a']);
});

test('a kustomization below PATH is warned of, unless it only lists files', () => {
  const files = (more) => ({ 'app/a.yaml': namespace('a'), 'app/kustomization.yaml': `resources: [a.yaml]\n${more}` });
  assert.match(renderFiles(files('namePrefix: p-')).stderr, /^app\/kustomization.yaml: warning: .*Give app as a PATH/);
  assert.is(renderFiles(files('namePrefix: p-'), '--no-kustomize').stderr, '');
  assert.is(renderFiles(files('')).stderr, '');
});

for (const [step, isWarned] of [
  [{ exec: 'precast fn', configMap: { 'localQueues.localQueueName': 'batch' } }, true],
  [{ exec: 'precast fn local-queues' }, true],
  [{ image: 'example.com/precast:1', configPath: 'config-map.yaml' }, true],
  [{ exec: 'precast fn all' }, false],
  [{ exec: 'other fn x', configMap: { a: 'b' } }, false],
]) {
  test(`a Kptfile with ${JSON.stringify(step)} is ${isWarned ? '' : 'not '}warned of`, () => {
    const files = { 'a.yaml': namespace('a'), Kptfile: toYaml({ pipeline: { mutators: [step] } }) };
    assert.is(/^Kptfile:3:\d+: warning: .*kpt-pipeline/.test(renderFiles(files).stderr), isWarned);
    assert.not.match(renderFiles(files, '--only', 'all').stderr, 'kpt-pipeline');
  });
}

test('a custom kind that ends in List is an object', () => {
  const list = (items) => toYaml({ apiVersion: 'example.com/v1', kind: 'AllowList', metadata: { name: 'a' }, items });
  for (const items of [[], [{ cidr: '10.0.0.0/8' }]]) {
    assert.equal(namesIn(renderFiles({ 'a.yaml': list(items) })), ['a']);
  }
});

test('a settings ConfigMap without a map under data is refused', () => {
  for (const body of [{ spec: { strict: true } }, { data: ['strict=true'] }]) {
    const config = toYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'c' }, ...body });
    const { stderr } = renderFiles({ 'a.yaml': namespace('a'), 'c.yaml': config }, '--config', 'c.yaml');
    assert.match(stderr, /^c.yaml:1:1: error: .*under "data"/);
  }
});

test('rendering rendered output says what that loses', () => {
  const rendered = join(ROOT, 'examples/rendered/platform.yaml');
  assert.match(render([rendered]).stderr, /^[^\n]*warning: .*like \d+ other objects.*stale-output\]$/m);
  assert.is(render([rendered, '--only', 'validate']).objects.length, 22);
  assert.is(render([join(ROOT, 'examples/kpt/teams')]).stderr, '');
});

test.run();
