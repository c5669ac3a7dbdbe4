// Past each limit the built command refuses clearly, within a heap of 512 MB.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { manifestTexts } from '../cli/output/manifests';
import { MEBIBYTE, MOST_INPUT_BYTES } from '../lib/limits';
import { toYaml } from '../lib/yaml/write';
import { scratchFolder } from './support/files';
import { EXECUTABLE } from './support/precast';
import { measured, runProgram } from './support/programs';

const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n';

const definition = (resource) =>
  toYaml({
    apiVersion: 'kro.run/v1alpha1',
    kind: 'ResourceGraphDefinition',
    metadata: { name: 'big' },
    spec: { resources: [{ id: 'made', ...resource }] },
  });

const configMap = (name, value) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { value } });
const evaluating = (expression) => definition({ template: configMap('a', `\${string(${expression})}`) });

const group = (argument) =>
  toYaml({
    apiVersion: 'workloads.x-k8s.io/v1alpha1',
    kind: 'RoleBasedGroup',
    metadata: { name: 'big' },
    spec: {
      roleTemplates: [{ name: 't', template: { spec: { containers: [{ name: 'c', image: 'i', args: [argument] }] } } }],
      roles: [{ name: 'r', templateRef: { name: 't' } }],
    },
  });

const aliases = Array.from({ length: 10 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]\n`).join('');
const loops = ['a', 'b', 'c'].map((name) => `lists.range(2000).all(${name}, `).join('');

function assertRefused(name, args, options, expected) {
  const start = performance.now();
  const result = runProgram(process.execPath, ['--max-old-space-size=512', EXECUTABLE, ...args], options);
  measured(`${name}: refused in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  assert.equal([result.status, result.stdout], [1, ''], result.stderr.slice(0, 2000));
  assert.match(result.stderr, expected);
}

for (const [name, text, expected] of [
  ['nesting', `${NAMESPACE}deep: ${'['.repeat(1_000_000)}\n`, /more than 200 deep/],
  ['aliases', `${NAMESPACE}a0: &a0 x\n${aliases}`, /Aliases add more than 4 MiB/],
  ['a huge list in an expression', evaluating('size(lists.range(2000000000))'), /limit|budget/],
  ['billions of steps in an expression', evaluating(`${loops}true)))`), /steps/],
  ['billions of steps in a template', group(`${'{{ range until 2000 }}'.repeat(3)}${'{{ end }}'.repeat(3)}`), /steps/],
  ['a template that calls itself', group('{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}'), /200/],
  [
    'generated data',
    definition({ forEach: '${lists.range(5000)}', template: configMap('a${string(each)}', 'x'.repeat(MEBIBYTE / 2)) }),
    /limit/,
  ],
]) {
  test(name, () => assertRefused(name, ['render', '.'], { cwd: scratchFolder({ 'a.yaml': text }) }, expected));
}

test('one huge file', () => {
  const cwd = scratchFolder({ 'a.yaml': '' });
  truncateSync(join(cwd, 'a.yaml'), 40 * MOST_INPUT_BYTES);
  assertRefused('one huge file', ['render', '.'], { cwd }, /^a.yaml: error: .*limit of 128 MiB/);
});

test('many files, and stdin', () => {
  const part = `${NAMESPACE}---\n`.repeat(MEBIBYTE / 8);
  const count = Math.ceil(MOST_INPUT_BYTES / part.length) + 1;
  const cwd = scratchFolder(Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.yaml`, part])));
  assertRefused('many files', ['render', '.'], { cwd }, /limit of 128 MiB/);
  assertRefused('stdin', ['fn'], { input: part.repeat(count) }, /limit of 128 MiB/);
});

test('output', () => {
  const object = configMap('a', 'x'.repeat(MEBIBYTE));
  const { texts, refusal } = manifestTexts(Array.from({ length: 200 }, () => ({ object })));
  assert.equal([texts, refusal.rule], [[], 'engine/output']);
});

test.run();
