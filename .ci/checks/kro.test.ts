// kro's own examples and test fixtures, against what kro v0.9.3 rendered for them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../../lib/json';
import { withAnnotations } from '../../lib/kubernetes/object';
import { parseYaml } from '../../lib/yaml/read';
import { runFunction } from '../../test/support/precast';
import { parseYamlStream } from '../../test/support/yaml';

const UPSTREAM = '../shared/upstream/kro';
const read = (path) => readFileSync(join(UPSTREAM, path), 'utf8');
const objectsIn = (path) => parseYamlStream(read(path)).filter(Boolean);
const index = parseYaml(read('index.yaml'));

/** The recordings were made in the namespace `default`. */
function placed(object) {
  if (object.kind === 'ResourceGraphDefinition') return object;
  return { ...object, metadata: { namespace: 'default', ...object.metadata } };
}

function expand(files) {
  const { status, items, results } = runFunction('decorators', { items: files.flatMap(objectsIn).map(placed) });
  const errors = results.filter(({ severity }) => severity === 'error');
  const generated = items.filter(({ metadata }) => metadata.annotations?.['precast.dev/generated-by']);
  return { status, generated, errors: errors.map(({ message, field }) => `${field?.path}: ${message}`) };
}

function withoutMarks(object) {
  const marks = [
    'precast.dev/generated-by',
    'precast.dev/source',
    'precast.dev/consumed',
    'config.kubernetes.io/local-config',
  ];
  return withAnnotations(object, Object.fromEntries(marks.map((key) => [key, undefined])));
}

const sorted = (objects) => objects.map(canonicalJson).sort();

test('the index has entries of each sort', () => {
  for (const entries of [index.expandable, index.validWithoutInstance, index.notExpandable]) {
    assert.ok(entries.length > 0);
  }
});

for (const { files, objects, recorded } of index.expandable) {
  test(`${files.at(-1)} gives kro's objects`, () => {
    const { generated, errors } = expand(files);
    assert.equal(errors, []);
    assert.equal(sorted(generated.map(withoutMarks)), sorted(objectsIn(recorded)));
    assert.is(generated.length, objects);
  });
}

for (const file of index.validWithoutInstance) {
  test(`${file} loads and gives nothing`, () => {
    assert.equal(expand([file]), { status: 0, generated: [], errors: [] });
  });
}

for (const { files, why } of index.notExpandable) {
  test(`${files.at(-1)} fails: ${why}`, () => {
    const { status, errors } = expand(files);
    const names = why.match(/\w+(?:\.\w+)+|(?<=identifier )\w+/g);
    assert.is(status, 1);
    assert.equal(
      names.filter((name) => !errors.some((error) => error.includes(name))),
      [],
      errors.join('\n'),
    );
  });
}

test.run();
