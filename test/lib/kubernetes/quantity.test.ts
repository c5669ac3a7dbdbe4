import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatOf, formatQuantity, MILLI, parseQuantity, roundUp, UNIT } from '../../../lib/kubernetes/quantity';
import { measured, outputOf, runProgram, testWith } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, SEED } from '../../support/random-data';

const canonical = (written) => formatQuantity(parseQuantity(written), formatOf(written));

for (const [written, billionths, text] of [
  [0, 0n, '0'],
  ['-0Gi', 0n, '0'],
  [1000, 1000n * UNIT, '1k'],
  ['1e3', 1000n * UNIT, '1e3'],
  ['1E', 10n ** 18n * UNIT, '1E'],
  ['+.5', 500n * MILLI, '500m'],
  ['5.', 5n * UNIT, '5'],
  ['-1.5Gi', -1610612736n * UNIT, '-1536Mi'],
  ['0.5Ki', 512n * UNIT, '512'],
  ['0.1n', 1n, '1n'],
  ['-1e-12', -1n, '-1e-9'],
  [9007199254740993n, 9007199254740993n * UNIT, '9007199254740993'],
  [1e21, 10n ** 21n * UNIT, '1000E'],
]) {
  test(`${written} is ${text}`, () => assert.equal([parseQuantity(written), canonical(written)], [billionths, text]));
}

const MALFORMED = ['4GB', '4K', '1ki', '1e1.5', '1e', '1.2.3', '0x10', '1 Gi', '1_000', '--1', 'Inf'];

test('refuses what is no quantity', () => {
  const others = ['', '.', 'Gi', '1e999999999', NaN, Infinity, true, null, [], {}];
  assert.equal(
    [...MALFORMED, ...others].filter((value) => parseQuantity(value) !== undefined),
    [],
  );
});

test('rounds away from zero', () => {
  assert.equal(
    [1n, MILLI, -1n, 0n].map((amount) => roundUp(amount, MILLI)),
    [MILLI, MILLI, -MILLI, 0n],
  );
});

const SET_RESOURCES = ['set', 'resources', '--local', '-f', '-', '-o', 'json', '--limits=cpu=1'];
const podWith = (requests) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'probe' },
    spec: { containers: [{ name: 'main', resources: { requests } }] },
  });

testWith(['kubectl'], 'reads random amounts as kubectl does', () => {
  const random = seededRandom(SEED);
  const digits = (most) => random.some(most, () => random.pick([...'00012459'])).join('');
  const suffix = () =>
    random.chance(0.2)
      ? `${random.pick(['e', 'E', 'e-', 'e+'])}${random.below(13)}`
      : random.pick(['', 'n', 'u', 'm', 'k', 'M', 'G', 'T', 'P', 'E', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']);
  const number = () => `${random.below(10)}${digits(4)}${random.chance(0.5) ? `.${digits(11)}` : ''}`;
  // Past 2^63 Kubernetes caps a binary amount, and runs out of suffixes for a decimal one.
  const amounts = Array.from(
    { length: fuzzRounds(4000) },
    () => `${random.pick(['', '', '+', '-'])}${number()}${suffix()}`,
  ).filter((text) => parseQuantity(text.replace(/^-/, '')) < 2n ** 63n * UNIT);
  const read = (texts) => {
    const input = podWith(Object.fromEntries(texts.map((text, index) => [`r${index}`, text])));
    const { requests } = JSON.parse(outputOf('kubectl', SET_RESOURCES, { input })).spec.containers[0].resources;
    return texts.map((_, index) => requests[`r${index}`]);
  };
  const theirs = read(amounts);
  assert.equal(
    amounts.filter((text, index) => parseQuantity(text) !== parseQuantity(theirs[index])),
    [],
  );
  // kubectl repeats some spellings as they are.
  const differing = amounts.flatMap((text, i) =>
    theirs[i] === text || theirs[i] === canonical(text) ? [] : [[text, theirs[i], canonical(text)]],
  );
  assert.equal(differing, []);
  const rewritten = amounts.filter((text, index) => theirs[index] !== text).length;
  measured(
    `quantities: ${amounts.length} agree with kubectl in value, and the ${rewritten} that it rewrote in spelling`,
  );
});

testWith(['kubectl'], 'kubectl refuses the malformed amounts too', () => {
  const accepts = (text) => runProgram('kubectl', SET_RESOURCES, { input: podWith({ memory: text }) }).status === 0;
  assert.equal(['4Gi', ...MALFORMED].filter(accepts), ['4Gi']);
});

test.run();
