// Each verdict is the one that kro's builder and a real API server gave for a definition of the same form.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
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
import { runFunction } from '../../support/precast';

const SPEC = {
  name: 'string',
  size: 'integer',
  share: 'float',
  on: 'boolean',
  names: '[]string',
  tags: 'map[string]string',
};
const TYPES = { Rule: { name: 'string' }, Keyed: { name: 'string | required=true' } };
const SKIP = { 'precast.dev/skip': 'true' };

const leftToKro = (each) => ({ ...each, metadata: { ...each.metadata, annotations: SKIP } });
const withResources = (...resources) => definition(resources, appSchema(SPEC));
const withSchema = (rest) => definition([], appSchema(SPEC, { types: TYPES, ...rest }));
const withField = (field) => withSchema({ spec: { field } });
const made = (template, rest) => withResources({ id: 'made', template, ...rest });
const pod = (container) => made(object('v1', 'Pod', 'pod', { spec: { containers: [{ name: 'a', ...container }] } }));
const read = (metadata, rest) =>
  withResources({ id: 'maps', externalRef: { apiVersion: 'v1', kind: 'ConfigMap', metadata }, ...rest });
const SECRET = { id: 'secret', externalRef: object('v1', 'Secret', 'secret') };

const REFUSED = 'The API server will refuse the definition';
const INACTIVE = 'kro will keep the definition inactive';

for (const [rgd, fault, verdict = INACTIVE] of [
  [definition([]), 'kro needs a schema', REFUSED],
  [made(configMap('${each}'), { forEach: '${schema.spec.names}' }), 'no forEach without a variable', REFUSED],
  [
    withResources({ id: 'pods', externalRef: { apiVersion: 'v1', kind: 'PodList' } }),
    'does not watch a List kind',
    REFUSED,
  ],
  [read({ selector: { matchLabels: '${schema.spec.tags}' } }), 'only in place of a string', REFUSED],
  [withSchema({ shortNames: ['App'] }), 'does not match the pattern', REFUSED],
  [withSchema({ categories: ['all', 'all'] }), 'categories', REFUSED],
  [withSchema({ additionalPrinterColumns: [{ name: 'Size', type: 'integer' }] }), 'jsonPath', REFUSED],
  [
    withSchema({ additionalPrinterColumns: [{ name: 'Size', type: 'int', jsonPath: '.spec.size' }] }),
    'type of a column',
  ],
  [
    withSchema({ additionalPrinterColumns: [{ name: 'Size', type: 'integer', jsonPath: 'spec.size' }] }),
    'start with a dot',
  ],
  [withSchema({ group: 'example' }), 'domain with a dot'],
  [withSchema({ group: 'apps.k8s.io' }), 'keeps the groups'],
  [withField('string | pattern=""'), 'pattern is empty'],
  [withField(String.raw`string | default="a \"b\""`), 'does not escape a default'],
  [withField(`${'[]'.repeat(17)}string`), 'nested over 16 deep'],
  [withField('[]Keyed | listType=map listMapKey=name listMapKey=name'), 'is repeated'],
  [withField('[]Rule | listType=map listMapKey=name'), 'required or has a default'],
  [withField('[]Rule | uniqueItems=true'), 'cannot be a set'],
  [withField('Rule | validation="has(self.nme)"'), 'did you mean "name"'],
  [withField('string | validation="size(self)"'), 'must be a bool'],
  [pod({ args: '${schema.spec.names}\n' }), 'white space around it'],
  [made(configMap('a'), { includeWhen: ['${schema.spec.on}\n'] }), 'white space around it'],
  [withSchema({ status: { size: '${schema.spec.size}\n' } }), 'white space around it'],
  [pod({ args: '${schema.spec.names.sort(name, size(name))}' }), 'use sortBy'],
  [pod({ tty: '${schema.spec.share > 1}' }), 'does not compare double with int'],
  [pod({ image: '${schema.metadata.creationTimestamp}' }), 'timestamp does not fit string'],
  [pod({ image: '${null}' }), 'null does not fit string'],
  [withResources(SECRET, output('user=${secret.data.user}')), 'has the type bytes'],
  [made(configMap('a', { binaryData: { a: '${schema.spec.name}' } })), 'string does not fit bytes'],
  [made(object('apps/v1', 'Deploymnet', 'a')), 'Did you mean "Deployment"'],
  [made(object('apps/v2', 'Deployment', 'a')), 'Use apps/v1'],
  [made(object('v1', 'Namespace', 'a', { metadata: { namespace: '' } })), 'even an empty one'],
  [
    definition([{ id: 'made', template: configMap('${omit()}/a') }], appSchema(SPEC, { scope: 'Cluster' })),
    'may not use omit',
  ],
  [read({ selector: {} }, { readyWhen: ['${has(each.data)}'] }), 'may read only maps'],
  [pod({ image: "${schema.spec.name + '}'}" }), 'inside single quotes', 'Write the string in double quotes'],
]) {
  test(`only kro refuses: ${fault}`, () => {
    assert.equal(
      expand([rgd]).findings.filter((finding) => !finding.includes('no-instance')),
      [],
    );
    assertFinding(expand([leftToKro(rgd)]), new RegExp(`^decorators/inactive .*${fault}.*${verdict}\\.$`));
  });
}

for (const field of ['string | minimum=1', 'boolean | maximum=1', 'string | minLength=-1', '[]string | maxItems=-1']) {
  test(`only precast refuses: ${field}`, () => {
    assertFinding(expand([withField(field)]), /^decorators\/schema /);
    assert.equal(expand([leftToKro(withField(field))]).findings, []);
  });
}

test('kro takes these', () => {
  for (const rgd of [
    read({ selector: { matchLabels: { app: '${schema.spec.name}' } } }, { readyWhen: ['${size(maps) > 0}'] }),
    pod({ image: '${schema.spec.name}\n', args: ["${'{' + schema.spec.name + '}'}"] }),
    withField('[]Keyed | listType=map listMapKey=name maxItems=5 validation="self.all(each, has(each.name))"'),
    withField(`${'[]'.repeat(16)}string`),
    withSchema({ group: 'example.com', shortNames: ['ap'], metadata: { labels: { a: 'b' } } }),
  ]) {
    assert.equal(expand([leftToKro(rgd)]).findings, []);
  }
});

const said = (items, context) =>
  runFunction('decorators', { items, context })
    .results.filter(({ tags }) => /inactive|type/.test(tags.rule))
    .map(({ severity, tags, resourceRef, message }) => `${severity} ${tags.rule} ${resourceRef.name}: ${message}`);

test('a fault that kro overlooks is not said to stop it', () => {
  assertFinding(
    { findings: said([leftToKro(pod({ resources: '${schema.spec.name}' }))]) },
    /^warning decorators\/type .*may not notice/,
  );
});

test('what only a later kro refuses is a note', () => {
  const rgd = made(configMap('a', { metadata: { annotations: { 'kro.run/note': 'a' } } }));
  assertFinding({ findings: said([leftToKro(rgd)]) }, /^info decorators\/inactive .*After v0.9.3/);
});

test('a definition that one instance takes to the cluster is held to both sets of rules', () => {
  const findings = said([
    pod({ image: '${schema.spec.size}', args: '${schema.spec.names}\n' }),
    leftToKro(app('a/web', {})),
  ]);
  assert.equal(findings.map((finding) => finding.split(' ', 2).join(' ')).sort(), [
    'error decorators/type',
    'warning decorators/inactive',
  ]);
});

test('one definition owns a kind', () => {
  const [first, second] = ['first', 'second'].map((name) => leftToKro(definition([], appSchema(SPEC), name)));
  const crd = (metadata) =>
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'apps.kro.run', {
      metadata,
      spec: { group: 'kro.run', names: { kind: 'App' } },
    });
  const owned = crd({ uid: '1', labels: { 'kro.run/resource-graph-definition-name': 'first' } });
  assert.is(said([first, second]).length, 2);
  assertFinding(
    { findings: said([first, second], [first]) },
    /second: ResourceGraphDefinition first declares the kind App too/,
  );
  assertFinding({ findings: said([first, second], [owned]) }, /second: .*belongs to the definition first/);
  assertFinding({ findings: said([first], [crd({ uid: '1' })]) }, /exists, and is not kro's/);
  assert.equal(said([first], [crd({})]), []);
});

test.run();
