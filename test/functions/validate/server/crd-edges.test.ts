// The corners of a CRD's schema. Each row says whether the server refuses it, and a real one is held to that too.
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseYaml } from '../../../../lib/yaml/read';
import { API_SERVER, withApiServer } from '../../../support/api-server';
import { errorsOn, refusalOf } from '../../../support/differential';
import { testWith } from '../../../support/programs';

const [TAKEN, REFUSED] = [false, true];
const object = (properties, rest = '') => `{type: object, properties: {${properties}}, ${rest}}`;
const OPEN = 'x-kubernetes-preserve-unknown-fields: true';
const SMALL = object('name: {type: string}, size: {type: integer, maximum: 5}', 'required: [name]');
const KEYED = `{type: array, items: ${SMALL}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]}`;
const ORDERED = object(
  'min: {type: integer}, max: {type: integer}',
  'x-kubernetes-validations: [{rule: self.min <= self.max, fieldPath: .min}]',
);

/** A schema, a value and the verdict. */
const CREATIONS = [
  ['{type: string, format: email}', `'"a@b"@example.com (work)'`, TAKEN],
  ['{type: string, format: email}', 'nobody', REFUSED],
  ['{type: string, format: quantity}', 'much', TAKEN],
  ['{type: string, format: k8s-short-name}', 'Upper', TAKEN],
  [`{type: array, items: ${SMALL}, ${OPEN}}`, '[{name: a, other: b}]', TAKEN],
  [`{type: array, items: ${object(`a: ${SMALL}`)}, ${OPEN}}`, '[{a: {name: a, other: b}}]', REFUSED],
  [object('a: {type: string, nullable: true}', 'oneOf: [{properties: {a: {}}, required: [a]}]'), '{a: null}', TAKEN],
  [object('a: {type: array, items: {type: integer}, x-kubernetes-list-type: set, default: [1, 1]}'), '{a: [1]}', TAKEN],
];

/** A schema, a value that the cluster has held since before that schema, its update and the verdict. */
const UPDATES = [
  [SMALL, '{name: a, size: 9}', '{name: b, size: 9}', TAKEN],
  [SMALL, '{name: a, size: 9}', '{name: a, size: 8}', REFUSED],
  [SMALL, '{size: 1}', '{size: 1}', TAKEN],
  [SMALL, '{size: 1}', '{size: 2}', REFUSED],
  [SMALL, '{name: 1, size: 1}', '{name: 1, size: 2}', TAKEN],
  [KEYED, '[{name: a, size: 9}]', '[{name: b}, {name: a, size: 9}]', TAKEN],
  [`{type: array, items: ${SMALL}}`, '[{name: a, size: 9}]', '[{name: a, size: 9}]', TAKEN],
  [`{type: array, items: ${SMALL}}`, '[{name: a, size: 9}]', '[{name: a, size: 9}, {name: b}]', REFUSED],
  [ORDERED, '{min: 3, max: 1}', '{min: 3, max: 1}', TAKEN],
  [ORDERED, '{min: 3, max: 1}', '{min: 3, max: 2}', REFUSED],
];

/** Each row is a field of one kind. */
const ROWS = [...CREATIONS.map(([schema, value, verdict]) => [schema, undefined, value, verdict]), ...UPDATES];

function crdWith(schemas) {
  const fields = schemas.map((schema, index) => `row${index}: ${schema}`);
  const version = `{name: v1, served: true, storage: true, schema: {openAPIV3Schema: ${object(fields.join())}}}`;
  const spec = `{group: example.com, scope: Cluster, names: {kind: Edge, plural: edges}, versions: [${version}]}`;
  return parseYaml(
    `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: edges.example.com}, spec: ${spec}}`,
  );
}

const CRD = crdWith(ROWS.map(([schema]) => schema));
const edge = (index, value, metadata = {}) => ({
  apiVersion: 'example.com/v1',
  kind: 'Edge',
  metadata: { name: `row${index}`, ...metadata },
  [`row${index}`]: parseYaml(value),
});

test('the CRD is valid', () => assert.equal(errorsOn(CRD), []));

for (const [index, [schema, held, value, verdict]] of ROWS.entries()) {
  test(`${value} under ${schema}${held ? `, after ${held}` : ''}`, () => {
    const context = held ? [CRD, edge(index, held)] : [CRD];
    assert.is(errorsOn(edge(index, value), { context }).length > 0, verdict);
  });
}

test('the base excuses nothing, since the render that deploys has none', () => {
  const index = CREATIONS.length;
  const invalid = edge(index, ROWS[index][1]);
  assert.is(errorsOn(invalid, { context: [CRD], base: [invalid] }).length, 1);
});

testWith(API_SERVER, 'a real API server gives the same verdicts', () =>
  withApiServer(async (server) => {
    const path = '/apis/example.com/v1/edges';
    server.installCrds(JSON.stringify(crdWith(ROWS.map(() => `{${OPEN}}`))));
    const stored = [];
    for (const [index, [, held]] of ROWS.entries()) {
      if (held) stored[index] = (await server.call('POST', path, edge(index, held))).body.metadata;
    }
    server.installCrds(JSON.stringify(CRD));
    // The new schema takes effect a moment later.
    while (!(await refusalOf(server, 'POST', path, edge(0, '1')))) await sleep(100);
    const verdicts = [];
    for (const [index, [, held, value]] of ROWS.entries()) {
      const [method, target] = held ? ['PUT', `${path}/row${index}`] : ['POST', path];
      const object = edge(index, value, { resourceVersion: stored[index]?.resourceVersion });
      verdicts.push((await refusalOf(server, method, target, object)) !== undefined);
    }
    assert.equal(
      verdicts,
      ROWS.map((row) => row.at(-1)),
    );
  }),
);

test.run();
