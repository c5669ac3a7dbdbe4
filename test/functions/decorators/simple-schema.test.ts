import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { app, appSchema, assertFinding, definition, expand, output, valueOf } from '../../support/definitions';

const TYPES = { Port: 'integer | required=true minimum=1', Route: { path: 'string | default=/', port: 'Port' } };
const items = (fields, spec, value = '${schema.spec}', types = TYPES) => [
  definition([output(value)], appSchema(fields, { types })),
  app('a/web', spec),
];

test('defaults are filled in as the API server would', () => {
  const table = [
    [{ a: 'string | default=5' }, undefined, { a: '5' }],
    [{ a: 'string | default="x \\"y\\" | \\d" required=true' }, {}, { a: 'x "y" | \\d' }],
    [{ a: '[]string | default=["x y", "]"] minItems=1' }, { a: null }, { a: ['x y', ']'] }],
    [{ a: 'object | default={"k": [1]}' }, {}, { a: { k: [1] } }],
    [{ a: 'object' }, { a: { k: null } }, { a: { k: null } }],
    [{ a: { b: { c: 'boolean | default=true' } }, r: 'Route' }, {}, { a: { b: { c: true } } }],
    [{ a: 'map[string][]Route' }, { a: { k: [{ port: 1 }] } }, { a: { k: [{ path: '/', port: 1 }] } }],
  ];
  for (const [fields, spec, expected] of table) assert.equal(valueOf(items(fields, spec)), expected);
});

test('a float is a double even when it is whole', () => {
  assert.is(valueOf(items({ a: 'float' }, { a: 7 }, '${schema.spec.a / 2.0}')), 3.5);
});

test('every marker is enforced on the instance', () => {
  const table = [
    ['string | enum="a, b"', 'b', 'c'],
    ['integer | enum="1,2"', 2, 3],
    ['float | minimum=0.5 maximum=1', 1, 0.25],
    ['string | minLength=1 maxLength=2', '😀😀', 'abc'],
    ['string | pattern="(?i)b\\d|z"', 'aB1', 'b'],
    ['[]integer | maxItems=1', [1], [1, 2]],
    ['[]string | uniqueItems=true', ['a', 'b'], ['a', 'a']],
    [
      '[]Route | listType=map listMapKey=path listMapKey=port',
      [{ port: 1 }, { port: 2 }],
      [{ port: 1 }, { port: 1, path: '/' }],
    ],
    ['integer | validation="self % 2 == 1"', 3, 2],
    ['Port', 1, undefined],
    ['Port | maximum=9', 9, 0],
  ];
  for (const [a, good, bad] of table) {
    assert.equal(expand(items({ a }, { a: good })).findings, [], a);
    assertFinding(expand(items({ a }, { a: bad })), /^decorators\/instance web spec\.a/);
  }
});

test('immutable counts only against a previous revision', () => {
  const now = items({ a: 'string | immutable=true' }, { a: 'new' });
  assert.equal(expand(now, { base: [app('a/web', { a: 'new' })] }).findings, []);
  assertFinding(expand(now, { base: [app('a/web', { a: 'old' })] }), /spec\.a: .*immutable/);
});

test('a wrong field is a fault of the definition', () => {
  const table = [
    ['number', /Unknown type "number"/],
    ['map[integer]string', /Unknown type/],
    [5, /not a number/],
    ['string | requierd=true', /Did you mean "required"/],
    ['string | required', /needs a value/],
    ['string | required=true | default=a', /second "\|"/],
    ['string | default="a', /never closed/],
    ['integer | default=a', /must be JSON/],
    ['integer | default=0 minimum=1', /default 0 does not fit/],
    ['boolean | enum="true"', /only for string and integer/],
    ['string | pattern="(?=a)"', /RE2/],
    ['[]Route | listType=map', /listMapKey/],
    ['integer | validation="slef > 0"', /did you mean "self"/],
  ];
  for (const [a, pattern] of table) {
    const result = expand(items({ a }, {}));
    assertFinding(result, /^decorators\/schema def spec\.schema\.spec\.a/);
    assertFinding(result, pattern);
  }
});

test('custom types may neither loop nor multiply without bound', () => {
  assertFinding(expand(items({}, {}, 1, { A: { b: '[]B' }, B: { a: 'A' } })), /cycle: A -> B -> A/);
  const doubling = Array.from({ length: 40 }, (_, i) => [`T${i}`, { a: `T${i + 1}`, b: `T${i + 1}` }]);
  const types = { ...Object.fromEntries(doubling), T40: 'integer | default=1' };
  assert.match(expand(items({ a: 'T0' }, {}, 1, types)).findings[0], 'limit of 100000 fields');
});

test.run();
