import Ajv from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withValue } from '../../../lib/json';
import { parseYaml } from '../../../lib/yaml/read';
import authoringSchema from '../../../schemas/resource-graph-definition.schema.json';
import {
  app,
  appSchema,
  assertFinding,
  configMap,
  definition,
  expand,
  object,
  output,
} from '../../support/definitions';
import { readFiles, ROOT } from '../../support/files';

const make = (template, rest) => [{ id: 'out', template, ...rest }];
const read = (externalRef, rest) => [
  { id: 'out', externalRef: { apiVersion: 'v1', kind: 'Secret', ...externalRef }, ...rest },
];

const FAULTS = [
  [[output(1), output(2)], /id: .*duplicate/],
  [[output(1, { id: 'my-id' })], /id: Resource "my-id".*pattern/],
  [[output(1, { id: 'loop' })], /reserved/],
  [[{ id: 'out' }], /exactly one of template and externalRef/],
  [[output(1, { includewhen: [] })], /Did you mean "includeWhen"/],
  [[output(1, { includeWhen: ['a ${true}'] })], /includeWhen\[0\]: .*must be one/],
  [[output(1, { includeWhen: ['${omit()}'] })], /omit/],
  [[output(1, { readyWhen: ['${omit()}'] })], /omit.*readyWhen/],
  [[output('${out.kind}')], /cycle .*refers to itself/],
  [[output('${b.kind}'), output('${false ? c : 1}', { id: 'b' }), output('${b}', { id: 'c' })], /cycle: b -> c -> b/],
  [make({ ...configMap('a'), kind: '${"Secret"}' }), /template\.kind: .*literal/],
  [make({ apiVersion: 'v1', kind: 'Secret' }), /metadata.*required/],
  [make(configMap('${omit()}')), /omit.*metadata\.name/],
  [make(configMap('a', { metadata: { labels: { 'kro.run/owned': 'true' } } })), /kro\.run\/owned/],
  [make(object('v1', 'Namespace', 'a/b')), /cluster-scoped/],
  [make(object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'a', { spec: '${1}' })), /only under metadata/],
  [make(configMap('a'), { forEach: '${[1]}' }), /"each" must appear in metadata\.name or metadata\.namespace/],
  [make(configMap('${a}${each}'), { forEach: [{ a: '${[""]}' }] }), /unknown identifier "each"/],
  [make(configMap('${a}${b}'), { forEach: [{ a: '${[]}' }, { b: '${a}' }] }), /unknown identifier "a"/],
  [make(configMap('${item}'), { forEach: [{ item: '${[]}' }] }), /"item" is a reserved word/],
  [make(configMap('${a}'), { forEach: [{ a: '${[]}' }, { a: '${[]}' }] }), /"a" repeats/],
  [make(configMap('a'), { forEach: { a: '${[]}' } }), /forEach must be/],
  [read({ metadata: { name: 'a' } }, { forEach: '${[]}' }), /only with a template/],
  [read({ metadata: { name: 'a', selector: {} } }), /exactly one of name and selector/],
  [read({ kind: 'SecretList', selector: { app: 'web' } }), /Unknown field "app"/],
  [read({ kind: 'SecretList', selector: { matchLabels: { a: '${"b"}', c: true } } }), /matchLabels\.c: .*quotes/],
  [read({ kind: 'Node', metadata: { namespace: 'a', selector: {} } }), /cluster-scoped/],
  [read({ kind: 'DeploymentList' }), /unknown-kind .*Did you mean Deployment, of apps\/v1/],
  [read({ kind: 'SecretList', metadata: { selector: {} } }), /unknown-kind .*Did you mean Secret/],
];

for (const [resources, pattern] of FAULTS) {
  test(`a definition with no instance is checked: ${pattern.source}`, () => {
    assertFinding(expand([definition(resources, appSchema({ a: 'string' }))]), pattern);
  });
}

test('the number of forEach variables is a setting', () => {
  const resources = make(configMap('${a}${b}'), { forEach: [{ a: '${["a"]}' }, { b: '${["b"]}' }] });
  assert.equal(expand([definition(resources)], { config: { maxCollectionDimensionSize: 2 } }).names, ['ab']);
  assertFinding(
    expand([definition(resources)], { config: { maxCollectionDimensionSize: 1 } }),
    /maxCollectionDimensionSize is 1/,
  );
});

test("a cluster's definition is judged only when an instance needs it", () => {
  const context = [definition([output('${nothing}')], appSchema({}))];
  assert.equal(expand([configMap('a')], { context }).findings, []);
  assertFinding(expand([app('a/web')], { context }), /expression def .*nothing/);
});

function pathsIn(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => {
    const below = [...path, Array.isArray(value) ? Number(key) : key];
    return [below, ...pathsIn(child, below)];
  });
}

const examples = Object.entries(readFiles(`${ROOT}/examples/decorators`))
  .filter(([path]) => path.endsWith('definition.yaml'))
  .map(([, text]) => parseYaml(text));

test('a value of the wrong shape, anywhere in a definition, never crashes the function', () => {
  const others = [
    object('v1', 'Namespace', 'a', { metadata: { labels: { team: 'a' } } }),
    object('example.com/v1alpha1', 'Worker', 'a/w', { spec: { image: 'i', port: 1 } }),
  ];
  const rules = examples.flatMap((example) =>
    pathsIn(example.spec, ['spec']).flatMap((path) =>
      [null, 7, [null], { a: null }, '${[1]}'].flatMap(
        (value) => expand([withValue(example, path, value), ...others]).findings,
      ),
    ),
  );
  assert.ok(rules.length > 100);
  assert.equal(
    rules.filter((finding) => !finding.startsWith('decorators/')),
    [],
  );
});

test("an editor's validator takes the examples by the same schema, and refuses a misspelt field", () => {
  const isValid = new Ajv({ strict: false }).compile(authoringSchema);
  assert.equal(
    examples.map((example) => isValid(example)),
    [true, true, true, true],
  );
  assert.not.ok(isValid(definition([output(1, { foreach: '${[]}' })])));
});

test.run();
