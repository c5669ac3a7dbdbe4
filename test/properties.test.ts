// What must hold for any input, tried on the cases with seeded changes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../lib/json';
import { parseYaml } from '../lib/yaml/read';
import { inputOf } from './support/cases';
import { filesUnder, ROOT } from './support/files';
import { inProcess, resourceList, runFunction } from './support/precast';
import { seededRandom } from './support/random';
import { fuzzRounds, mutatedText, mutatedValue, SEED } from './support/random-data';
import { parseYamlStream } from './support/yaml';

const CASES = filesUnder(join(ROOT, 'test/cases'), '.yaml').map((file) => parseYaml(readFileSync(file, 'utf8')));
const fingerprint = ({ items }) => items.map(canonicalJson).sort().join('\n');

function specOf({ function: name, config = {} }) {
  return name === 'all' ? config : { [name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]: config };
}

test('a mutated manifest or setting crashes no function, and what succeeds is stable', () => {
  const random = seededRandom(SEED);
  let succeeded = 0;
  for (let round = 0; round < fuzzRounds(2500); round++) {
    const testCase = random.pick(CASES);
    const items = inputOf(testCase).map((item) => (random.chance(0.4) ? (mutatedValue(random, item) ?? item) : item));
    const config = (random.chance(0.1) && mutatedValue(random, specOf(testCase))) || specOf(testCase);
    const first = runFunction('all', { items, config });
    if (first.status !== 0) continue;
    succeeded++;
    for (const again of [first.items, random.shuffled(items)]) {
      assert.is(fingerprint(runFunction('all', { items: again, config })), fingerprint(first), resourceList(items));
    }
  }
  assert.ok(succeeded > 100);
});

/** Earlier output is made anew, a setting may remove an item, and a List leaves as its members. */
function mustComeBack(item) {
  const isEarlierOutput = /generated/.test(canonicalJson(item?.metadata));
  return !isEarlierOutput && item?.kind !== 'LocalQueue' && item?.items === undefined;
}

test('damaged text never crashes fn or render, and never passes with its output cut', () => {
  const random = seededRandom(SEED);
  const nameOf = (item) => canonicalJson([item?.apiVersion, item?.kind, item?.metadata?.name]);
  let returned = 0;
  for (let round = 0; round < fuzzRounds(1500); round++) {
    const input = mutatedText(random, resourceList(inputOf(random.pick(CASES))));
    const [fn, render] = [inProcess(['fn'], { input }), inProcess(['render', '-'], { input })];
    assert.not.match(fn.stderr + render.stderr, 'engine/internal', `${fn.stderr}${render.stderr}${input}`);
    if (render.status !== 0) assert.is(render.stdout, '');
    if (fn.status !== 0) continue;
    const [{ items: sent }] = parseYamlStream(input);
    const answered = new Set(parseYaml(fn.stdout).items.map(nameOf));
    for (const item of (sent ?? []).filter(mustComeBack)) {
      assert.ok(answered.has(nameOf(item)), `${nameOf(item)} is lost from\n${input}`);
      returned++;
    }
  }
  assert.ok(returned > 100);
});

test.run();
