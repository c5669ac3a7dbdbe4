// The line reader may give up, but what it does read must be what the full parser reads.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../../../lib/json';
import { readPlainBlock } from '../../../lib/yaml/line-reader';
import { readWithFullParser, YamlError } from '../../../lib/yaml/read';
import { splitStream } from '../../../lib/yaml/stream';
import { toYaml } from '../../../lib/yaml/write';
import { filesUnder, ROOT } from '../../support/files';
import { seededRandom } from '../../support/random';
import { fuzzRounds, mutatedText, randomMap, SEED } from '../../support/random-data';

const SEEDS = [
  "a:\n- b: 1\n  c: [x, \"y\", {k: v}]\n- - d\n  - e # note\n-\n  f: |\n    one\n\n      two\n  g: 'it''s'\n# end\nh:\n",
  '  - a: |-\n      x\n    # note\n    b:\n      - 1\n  -   c: "\\n"\n      d: {}\n',
  'a: one\n  - two :x\n\n  "three" # note\nb:\n  four\n  five\nc:\n- six\n  seven\n- k: 1\n    2\n',
  "a: 'one  \n  it''s\n\n\n   two '\nb:\n- \"one \\\n  \\ two\\t\\u00e9\\x41 \n\n  three\\\n\n  \\U0001F600\"\n- '\n  x\n  '\n",
  'a: >\n  one\n  two\n\n   three\n  \tfour\n  five 😀\n   \n\nb: >- # note\n  x\n \n  y\nc:\n- |+\n  x\n\n- k: |2-\n      x\n    y\n- >+1\n  z\nd:\n  |-\n  x\ne:\n-\n  >\n   y\n',
  'a: [one two, http://x:80/y, # note\n  {k: v, "l":1,\n   m:\n    [],},\n  ]\nb:\n  { c: "d\n    e", \'f\': ~ }\n',
  '{\n  "a": [1, -2.5e3, true,\n null],\n"b": {"c":"\\"\\r"}\n}\n',
  'env:\n- a: 1\n# note\n\n- b\nx:\n  env:\n  - a: 1\n  ports:\n    |1+\n    a\n\n  volumes:\nports:\n    |1+\n    a\n\nz:\n- env:\n  - a: 1\n',
];

function fullReading(text) {
  try {
    const { value, portableText } = readWithFullParser(text);
    return portableText === text ? canonicalJson(value) : 'It is not portable.';
  } catch (error) {
    if (error instanceof YamlError) return error.message;
    throw error;
  }
}

/** Whether the line reader took the text. */
function assertAgrees(text) {
  const [quick, full] = [readPlainBlock(text), fullReading(text)];
  if (quick !== undefined) assert.is(canonicalJson(quick), full, JSON.stringify(text));
  return quick !== undefined;
}

test('it reads the examples and most cases, as the full parser does', () => {
  const files = ['examples', 'test/cases'].flatMap((folder) => filesUnder(join(ROOT, folder), '.yaml'));
  const texts = files.flatMap((file) => splitStream(readFileSync(file, 'utf8'))).map(({ text }) => text);
  for (const seed of SEEDS) assert.ok(assertAgrees(seed), seed);
  assert.ok(texts.filter(assertAgrees).length > texts.length / 2);
});

test('it agrees on damaged text, on which the full parser throws nothing but YamlError', () => {
  const random = seededRandom(SEED);
  const rounds = fuzzRounds(30_000);
  let taken = 0;
  for (let round = 0; round < rounds; round++) {
    const sound = random.chance(0.7) ? random.pick(SEEDS) : toYaml(randomMap(random));
    if (assertAgrees(`${mutatedText(random, sound)}\n`)) taken++;
  }
  assert.ok(taken > rounds / 20, `it took only ${taken}`);
});

test('a block that is written alike is read once', () => {
  const [a, b, c] = ['x', 'x', 'z'].map((name, index) => readPlainBlock(`id: ${index}\nenv:\n- name: ${name}\n`));
  assert.is(a.env, b.env);
  assert.equal(c.env, [{ name: 'z' }]);
});

test('a block with a line out of place is given up on each time', () => {
  for (let round = 0; round < 2; round++) assert.is(readPlainBlock('env:\n    a: 1\n  b: 2\n'), undefined);
});

test('a block that starts as the latest one did is read to its own end', () => {
  const block = 'env:\n  a: |+\n    x\n';
  const endings = ['', 'b: 1\n', '\nb: 1\n', '    # text\nb: 1\n', '  c: 2\n', '# note\n  c: 2\n', '- c\n', ' c: 2\n'];
  for (const ending of endings) {
    for (let round = 0; round < 2; round++) assert.ok(assertAgrees(block));
    assertAgrees(block + ending);
  }
  assert.equal(readPlainBlock(`${block}  c: 2\n`), { env: { a: 'x\n', c: 2 } });
});

test('a key that starts as a known one does is read whole', () => {
  const texts = [
    'ab: 1\n',
    'ab:c: 1\n',
    'ab c: 1\n',
    'ab : 1\n',
    '- ab:c\n',
    '- ab\n',
    '"ab": 1\n',
    'bC: 1\n',
    'ab: 2\n',
  ];
  for (const text of [...texts, ...texts]) assertAgrees(text);
  assert.equal(readPlainBlock('ab: 1\nab:c: 2\nbC: 3\n'), { ab: 1, 'ab:c': 2, bC: 3 });
});

test.run();
