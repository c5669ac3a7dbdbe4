// The garbage collector deletes an object whose owners do not exist, and a consumed source never does.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratchFolder } from '../../support/files';
import { configMap, definition, findingsOf, manifest } from '../../support/findings';
import { succeeded } from '../../support/hosts';
import { render, runFunction } from '../../support/precast';
import { parseYamlStream } from '../../support/yaml';

const SKIP = "annotations: {precast.dev/skip: 'true'}";
const owner = (kind, name, uid = 'abc', apiVersion = 'kro.run/v1') =>
  `{apiVersion: ${apiVersion}, kind: ${kind}, name: '${name}', uid: '${uid}'}`;
const ownerOf = (id, kind = 'App') => owner(kind, `\${${id}.metadata.name}`, `\${${id}.metadata.uid}`);
const NODE = owner('Node', 'n', 'abc', 'v1');

const child = (owners, more = '') =>
  `{id: child, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: child, ownerReferences: ${owners}}, ${more}}}`;
const defines = (kind, ...resources) =>
  definition(kind.toLowerCase(), `schema: {apiVersion: v1, kind: ${kind}, spec: {}}, resources: [${resources}]`);
const app = (metadata = 'a') => manifest('kro.run/v1', 'App', `${metadata}, namespace: shop`, 'spec: {}');
const INNER = '{id: inner, template: {apiVersion: kro.run/v1, kind: Part, metadata: {name: p}, spec: {}}}';
const PLAIN = '{id: plain, template: {apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}}';
const written = (owners, more = 'namespace: shop') => configMap(`child, ownerReferences: [${owners}], ${more}`);
const GROUP = manifest(
  'workloads.x-k8s.io/v1alpha1',
  'RoleBasedGroup',
  'g, namespace: shop',
  'spec: {roles: [{name: r, replicas: 1, template: {spec: {containers: [{name: c, image: i}]}}}]}',
);
const LEFT_OUT = ['info engine/owner-left-out child'];

/** The input, the kinds of the owners that `child` keeps, and the findings on it. */
const ROWS = {
  'its instance': [app() + defines('App', child(`[${ownerOf('schema')}]`)), undefined, LEFT_OUT],
  'its instance and another': [app() + defines('App', child(`[${ownerOf('schema')}, ${NODE}]`)), ['Node'], LEFT_OUT],
  'its instance, in one expression': [
    app() +
      defines(
        'App',
        child(
          `'\${[{"apiVersion": schema.apiVersion, "kind": schema.kind, "name": schema.metadata.name, "uid": schema.metadata.uid}]}'`,
        ),
      ),
    undefined,
    LEFT_OUT,
  ],
  'its instance, whose uid is optional': [
    app() + defines('App', child(`[${owner('App', 'a', '${schema.metadata.?uid.orValue("")}')}]`)),
    undefined,
    LEFT_OUT,
  ],
  'its instance, which is in the cluster too': [
    app() +
      app('a, uid: abc, annotations: {precast.dev/input: context}') +
      defines('App', child(`[${ownerOf('schema')}]`)),
    undefined,
    LEFT_OUT,
  ],
  'its nested instance': [
    app() + defines('App', INNER) + defines('Part', child(`[${ownerOf('schema', 'Part')}]`)),
    undefined,
    LEFT_OUT,
  ],
  'a sibling that is an instance': [
    app() + defines('App', INNER, child(`[${ownerOf('inner', 'Part')}]`)) + defines('Part', PLAIN),
    undefined,
    LEFT_OUT,
  ],
  'an instance, written by hand': [app() + defines('App', PLAIN) + written(owner('App', 'a')), undefined, LEFT_OUT],
  'a definition, written by hand': [
    app() + defines('App', PLAIN) + written(owner('ResourceGraphDefinition', 'app', 'abc', 'kro.run/v1alpha1')),
    undefined,
    LEFT_OUT,
  ],
  'a role group, written by hand': [
    GROUP + written(owner('RoleBasedGroup', 'g', 'abc', 'workloads.x-k8s.io/v1alpha1')),
    undefined,
    LEFT_OUT,
  ],
  'an instance of the same name in another namespace': [
    app() + defines('App', PLAIN) + written(owner('App', 'a'), 'namespace: other'),
    ['App'],
    [],
  ],
  'an instance that is left to kro': [
    app(`a, ${SKIP}`) + defines('App', PLAIN) + written(owner('App', 'a')),
    ['App'],
    [],
  ],
  'an instance, while it is left alone itself': [
    app() + defines('App', PLAIN) + written(owner('App', 'a'), `namespace: shop, ${SKIP}`),
    ['App'],
    ['warning engine/owner-missing child'],
  ],
};

for (const [name, [input, kept, findings]] of Object.entries(ROWS)) {
  test(`an object that is owned by ${name}`, () => {
    const cwd = scratchFolder({ 'a.yaml': input });
    const { metadata } = parseYamlStream(succeeded(render(['.'], { cwd }))).find(
      (each) => each.metadata.name === 'child',
    );
    assert.equal(
      metadata.ownerReferences?.map(({ kind }) => kind),
      kept,
    );
    assert.equal(
      findingsOf(cwd).filter((each) => each.endsWith(' child')),
      findings,
    );
  });
}

test('the stand-in for the uid reaches no other field', () => {
  const input = app() + defines('App', child(`[${ownerOf('schema')}]`, "data: {uid: '${schema.metadata.uid}'}"));
  assert.equal(findingsOf({ 'a.yaml': input }), ['error decorators/unknown-offline a']);
});

test('an owner that is applied still needs its real uid', () => {
  const input = app() + defines('App', PLAIN, child(`[${ownerOf('plain', 'ConfigMap')}]`));
  assert.equal(findingsOf({ 'a.yaml': input }), ['error decorators/unknown-offline a']);
});

test('a second run in place changes nothing', () => {
  const first = runFunction('all', { items: parseYamlStream(ROWS['its instance and another'][0]) });
  assert.equal([first.status, runFunction('all', { items: first.items }).items], [0, first.items]);
});

test.run();
