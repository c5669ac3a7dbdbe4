import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { attempt, Budget, CelFault, compileCel, fromJson, toJson } from '../../../lib/cel';

/** The value as a manifest would hold it, or the fault. */
function run(source, data = {}, schema = undefined) {
  const program = compileCel(source, { dialect: 'kro', variables: ['x'] });
  const value = program instanceof CelFault ? program : program.evaluate(new Map([['x', fromJson(data, schema)]]));
  return value instanceof CelFault ? value : attempt(() => toJson(value, new Budget()));
}

function gives(table) {
  for (const [source, expected, data, schema] of table) assert.equal(run(source, data, schema), expected, source);
}

function fails(kind, table) {
  for (const [source, words] of table) {
    const fault = run(source);
    assert.instance(fault, CelFault, source);
    assert.match(`${fault.kind}: ${fault.message}`, new RegExp(`^${kind}: .*${words}`));
  }
}

test("kro's own functions give its recorded values", () => {
  gives([
    ['random.seededString(12, "demo")', 'ss1qdl02ss1q'],
    ['random.seededString(5, "")', 'ew0w8'],
    ['[random.seededInt(0, 100, "demo"), random.seededInt(-10, 10, "é")]', [96, 1]],
    ['"%x".format([hash.fnv64a("demo")])', 'a5e41b674276d396'],
    ['base64.encode(hash.sha256("demo"))', 'KpdRbDVLaISM29j1SiJqClWyHtE44getbFy7nACqWuo='],
    ['hash.md5("demo")', '/gHOKn+6yPr67XyYKgTiKQ=='],
    ['json.marshal({"b": "<", "a": [1.0, 2.5, null]})', '{"a":[1,2.5,null],"b":"\\u003c"}'],
    ['type(json.unmarshal("[3]")[0]) == double', true],
    ['{"a": {"x": 1}, "b": 1}.merge({"a": {"y": 2}})', { a: { y: 2 }, b: 1 }],
    ['[lists.insertAtIndex([1], 1, 2), lists.setAtIndex([1], 0, 2), lists.removeAtIndex([1], 0)]', [[1, 2], [2], []]],
  ]);
});

test('lists are sorted, cut and flattened', () => {
  gives([
    [
      '[[3, 1, 2].sort(), ["bb", "c", "a"].sortBy(s, size(s)), [1, 2].sort(i, -i)]',
      [
        [1, 2, 3],
        ['c', 'a', 'bb'],
        [2, 1],
      ],
    ],
    [
      '[[1, 2, 3].slice(1, 3), [1, 2].reverse(), lists.range(2)]',
      [
        [2, 3],
        [2, 1],
        [0, 1],
      ],
    ],
    [
      '[[[1], [[2]]].flatten(), [[1], [[2]]].flatten(2)]',
      [
        [1, [2]],
        [1, 2],
      ],
    ],
    ['[2, 1, 2.0, "2", {"a": 1}, {"b": 1}, {"a": 1}].distinct()', [2, 1, '2', { a: 1 }, { b: 1 }]],
  ]);
});

test('values are written as kro writes them', () => {
  gives([
    [
      '[duration("90s"), duration("1h"), duration("1500us"), duration("-0.5s"), duration("0")]',
      ['1m30s', '1h0m0s', '1.5ms', '-500ms', '0s'],
    ],
    ['timestamp("2024-01-01T01:00:00.9+01:00")', '2024-01-01T00:00:00Z'],
    ['[optional.none(), optional.of(1), 2u, 9007199254740993]', [null, 1, 2, 9007199254740993n]],
    ['{"a": omit(), "b": [omit(), 1]}', { b: [1] }],
    ['omit()', undefined],
  ]);
  fails('error', [
    ['quantity("1")', 'cannot be written'],
    ['{1: 2}', 'map key'],
    ['1.0 / 0.0', 'cannot be written'],
  ]);
});

test('a schema decides the types of data', () => {
  const typed = (field) => ({ properties: { a: field } });
  gives([
    ['x.a / 2', 3, { a: 7 }],
    ['x.a / 2.0', 3.5, { a: 7 }, typed({ type: 'number' })],
    ['x.a.k[0] / 2.0', 3.5, { a: { k: [7] } }, typed({ additionalProperties: { items: { type: 'number' } } })],
    ['string(x.a)', 'hi', { a: 'aGk=' }, typed({ format: 'byte' })],
    ['x.a.getFullYear()', 2024, { a: '2024-02-29' }, typed({ format: 'date' })],
    ['x.a == [2, 1]', true, { a: [1, 2] }, typed({ 'x-kubernetes-list-type': 'set' })],
    ['x.a == [2, 1]', false, { a: [1, 2] }],
    ['x.max__dash__size', 1, { 'max-size': 1 }, { properties: { 'max-size': {} } }],
  ]);
});

test('maps iterate in key order, and every key is ordinary', () => {
  gives([
    ['x.map(k, k) + {"d": 1, "c": 2}.map(k, k)', ['a', 'b', 'c', 'd'], { b: 1, a: 2 }],
    ['[has(x.constructor), "__proto__" in x, has(x.a)]', [false, false, true], { a: null }],
    ['json.marshal({"__proto__": 1, "constructor": 2})', '{"__proto__":1,"constructor":2}'],
  ]);
});

test('optional syntax is not read inside strings or comments', () => {
  gives([
    ['"[?a].?b" + r\'\\\' + """{?".map("""', '[?a].?b\\{?".map('],
    ["[ // it's optional\n ?x.?a, 2]", [2]],
    ['{?"k": true ? x.?a : x.?b}', { k: 1 }, { a: 1 }],
    ['x.map + x.?filter.orValue(1)', 2, { map: 1 }],
  ]);
});

test('map, filter and distinct take lists of 100,000', () => {
  assert.is(run('lists.range(100000).map(i, i / 2).filter(i, i % 2 == 0).distinct().size()'), 25000);
});

test('the references are the free variables, in every branch', () => {
  const source = 'true ? a.map(b, b + c) : cel.bind(d, hash.md5(e), [d, type(d) == int])';
  const { references } = compileCel(source, { dialect: 'kro', variables: ['a', 'b', 'c', 'd', 'e', 'hash'] });
  assert.equal([...references], ['a', 'c', 'e']);
});

test('a mistake is named, with the near name', () => {
  fails('error', [
    ['false && y', 'unknown identifier "y"'],
    ['"a".lowerAsci()', 'unknown function "lowerAsci" .did you mean "lowerAscii"'],
    ['math.ceil(1.5)', 'unknown function "math.ceil"'],
    ['sets.contains([], [])', 'sets'],
    ['"a".split()', 'wrong number of arguments'],
    ['[1].map(1, 2)', 'simple name'],
    ['has(x)', 'field selection'],
    ['size(1, ?x)', 'syntax error'],
    ['1 +', 'syntax error'],
    ['1 + 1.0', 'does not take .int, double'],
    ['int("")', 'not an integer'],
    ['base64.decode("a*")', 'not base64'],
    ['"a".matches("(?=a)")', 'error parsing'],
    ['"%s".format([1, 2])', '2 arguments for 1 clause'],
    ['lists.removeAtIndex([1], 1)', 'out of range'],
    ['[1, "a"].sort()', 'comparison'],
    [`${'('.repeat(101)}1${')'.repeat(101)}`, 'limit of 100 levels'],
  ]);
});

test('work past the budget is refused, and no operator absorbs the refusal', () => {
  const doubled = (twice, result) =>
    `cel.bind(v, "ab", ${`cel.bind(v, ${twice}, `.repeat(40)}${result}${')'.repeat(41)}`;
  fails('limit', [
    ['lists.range(2000000000).size() > 0 || true', 'size limit'],
    ['cel.bind(l, lists.range(2000), l.all(a, l.all(b, l.all(c, true)))) || true', 'steps'],
    ['random.seededString(2000000000, "")', 'size limit'],
    [doubled('v + v', 'v'), 'size limit'],
    [doubled('[v, v]', 'v'), 'size limit'],
    [doubled('[v, v]', 'v == v'), 'steps'],
  ]);
});

test('more input raises the limits in all, but for one expression only by the largest collection', () => {
  const budget = new Budget(1000);
  for (let watch = 0; watch < 10; watch++) budget.allowFor(10);
  const range = (size) => compileCel(`lists.range(${size})`, { dialect: 'kro' }).evaluate(new Map(), budget);
  assert.equal([range(2400).length, range(2400).length, range(2600).kind], [2400, 2400, 'limit']);
});

test.run();
