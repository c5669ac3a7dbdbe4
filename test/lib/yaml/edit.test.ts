import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson, isMap, withValue } from '../../../lib/json';
import { editYaml } from '../../../lib/yaml/edit';
import { locatorFor } from '../../../lib/yaml/locate';
import { parseYaml } from '../../../lib/yaml/read';
import { seededRandom } from '../../support/random';
import { fuzzRounds, mutatedValue, SEED } from '../../support/random-data';

function edited(text, path, value) {
  const before = parseYaml(text);
  return editYaml(text, before, withValue(before, path, value));
}

for (const [name, text, path, value, expected] of [
  [
    'a new key leaves every other byte',
    'a:\n    b:   0644   # m\n\n# c\nc: yes\n',
    ['a', 'n'],
    'on',
    'a:\n    b:   0644   # m\n    "n": "on"\n\n# c\nc: yes\n',
  ],
  [
    'a new key goes after a block of text',
    'a:\n  b: |\n    x\n    # y\n',
    ['a', 'c'],
    1,
    'a:\n  b: |\n    x\n    # y\n  c: 1\n',
  ],
  [
    'a changed value keeps its comment',
    'a: 0 # why\nb: 0644\nc: yes\nd:\n',
    ['a'],
    1,
    'a: 1 # why\nb: 0644\nc: yes\nd:\n',
  ],
  ['an element is appended', 'a:\n- x # one\n', ['a', 1], '--b', 'a:\n- x # one\n- --b\n'],
  [
    'an element is removed',
    'a:\n  - p # one\n  - q # two\n  - r # three\n',
    ['a', 1],
    undefined,
    'a:\n  - p # one\n  - r # three\n',
  ],
  ['a flow map stays one', 'a: {b: 1} # c\n', ['a', 'c'], 'x,y', 'a: {b: 1, c: "x,y"} # c\n'],
  ['an empty key is filled', '# top\na:\nb: 1\n', ['a'], { c: 1 }, '# top\na:\n  c: 1\nb: 1\n'],
  [
    'an alias is not changed with its anchor',
    'a: &x\n  k: 1 # c\nb: *x\n',
    ['a', 'k'],
    2,
    'a: &x\n  k: 2 # c\nb:\n  k: 1\n',
  ],
  [
    'a merge stays',
    'a: &x {k: 1}\nb:\n  !!merge <<: *x\nc: 1 # c\n',
    ['c'],
    2,
    'a: &x {k: 1}\nb:\n  !!merge <<: *x\nc: 2 # c\n',
  ],
  ['tags stay', 'a: !!float 1\nb: !!binary aGk=\nc: 1 # c\n', ['c'], 2, 'a: !!float 1\nb: !!binary aGk=\nc: 2 # c\n'],
]) {
  test(name, () => assert.is(edited(text, path, value), expected));
}

test('any edit reads back as what was asked for', () => {
  const text =
    '# top\na: &x\n  b: [1, {c: d}] # flow\n  e: |+\n    kept\n\nf:\n- <<: *x\n  g: 0644\n- *x\nh:\n  i: {}\n';
  const [random, before] = [seededRandom(SEED), parseYaml(text)];
  for (let round = 0; round < fuzzRounds(600); round++) {
    const after = mutatedValue(random, before);
    if (isMap(after)) assert.is(canonicalJson(parseYaml(editYaml(text, before, after))), canonicalJson(after));
  }
});

test('a field is found by its path, and a missing one by its parent', () => {
  const locate = locatorFor('a:\n  - b: 1\n    "c": |\n      x\n      y\n');
  assert.equal(locate(['a', 0, 'c']), { line: 3, column: 5 });
  assert.equal(locate(['a', 0, 'c'], 1), { line: 5, column: 7 });
  assert.equal(locate(['a', 0, 'gone', 'deeper']), { line: 2, column: 5 });
});

test.run();
