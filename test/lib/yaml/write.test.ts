import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { canonicalJson } from '../../../lib/json';
import { noteRecurring } from '../../../lib/recurring';
import { parseYaml } from '../../../lib/yaml/read';
import { toYaml } from '../../../lib/yaml/write';
import { scratchFolder } from '../../support/files';
import { outputOf, testWith } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { AWKWARD_STRINGS, fuzzRounds, randomMap, SEED } from '../../support/random-data';

function randomMaps(count) {
  const random = seededRandom(SEED);
  return Array.from({ length: count }, () => randomMap(random));
}

const holding = (values) => toYaml({ apiVersion: 'v1', kind: 'A', metadata: { name: 'a' }, values });

test('writes block style, as kubectl does', () => {
  const value = { b: [{ c: 'x\ny\n', d: [] }, ['e']], a: {}, gone: undefined, text: '0644' };
  assert.is(toYaml(value), 'b:\n- c: |\n    x\n    y\n  d: []\n- - e\na: {}\ntext: "0644"\n');
  assert.is(toYaml({ b: 1, a: 2 }, { sortKeys: true }), 'a: 2\nb: 1\n');
});

test('a part that is used twice is written twice', () => {
  const part = { a: 1 };
  assert.is(toYaml([part, part]), '- a: 1\n- a: 1\n');
});

test('a very long key reads back', () => {
  const value = [{ ['k'.repeat(2000)]: { a: [1] } }];
  assert.equal(parseYaml(toYaml(value)), value);
});

test('what is written reads back the same', () => {
  for (const value of randomMaps(fuzzRounds(5000))) {
    assert.is(canonicalJson(parseYaml(toYaml(value))), canonicalJson(value), toYaml(value));
  }
});

test('strings stay strings for parsers of YAML 1.1 and 1.2', () => {
  for (const version of ['1.1', '1.2']) assert.equal(parse(toYaml(AWKWARD_STRINGS), { version }), AWKWARD_STRINGS);
});

testWith(['kubectl'], 'what is written reads back the same in kubectl', () => {
  const values = [AWKWARD_STRINGS, ...randomMaps(2000)];
  const json = outputOf('kubectl', ['label', '--local', '-f', '-', 'a=b', '-o', 'json'], { input: holding(values) });
  // JSON.parse rounds the one large integer, so both sides go through it.
  JSON.parse(json).values.forEach((value, index) => {
    assert.is(canonicalJson(value), canonicalJson(JSON.parse(canonicalJson(values[index]))));
  });
});

testWith(['kustomize'], 'strings stay strings through kustomize', () => {
  const strings = AWKWARD_STRINGS.filter((text) => !/[\x7f\x85\u2028]/.test(text));
  const folder = scratchFolder({ 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': holding(strings) });
  assert.equal(parseYaml(outputOf('kustomize', ['build', folder])).values, strings);
});

test('a recurring value is written for each place as any other is', () => {
  const make = () => ({ z: ['one\ntwo\n'], a: {} });
  const within = (value) => ({ top: value(), deep: { again: value(), list: [{ again: value() }] }, last: value() });
  const shared = make();
  noteRecurring(shared);
  for (const sortKeys of [false, true, false]) {
    assert.is(
      toYaml(
        within(() => shared),
        { sortKeys },
      ),
      toYaml(within(make), { sortKeys }),
    );
  }
});

test.run();
