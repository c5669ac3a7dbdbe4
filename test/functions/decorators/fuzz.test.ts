// The two small languages of a definition, on random text.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { splitExpressions } from '../../../functions/decorators/compile/interpolation';
import { instanceSchema } from '../../../functions/decorators/compile/simple-schema';
import { applySchema } from '../../../lib/schema/walker';
import { measured } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, mutatedText, randomString, randomValue, SEED, words } from '../../support/random-data';

const SCRAPS = [...words("${ ${ } } { $ \" ' ''' \\ \\\" a \n"), ' '];
const EXPRESSIONS = words(`a "}" '}' "\${" "\\"}" {"a":{}} '''\n}''' "'" '"' "\\\\"`);

test('the pieces of any text join up to that text', () => {
  const [random, count] = [seededRandom(SEED), fuzzRounds(20_000)];
  for (let round = 0; round < count; round++) {
    const text = random.some(12, () => random.pick(SCRAPS)).join('');
    const pieces = splitExpressions(text);
    if (!Array.isArray(pieces)) assert.match(pieces.fault, 'another "${"', text);
    else assert.is(pieces.map((piece) => (typeof piece === 'string' ? piece : `\${${piece.source}}`)).join(''), text);
  }
  measured(`splitting: ${count} texts, all joined up again or refused`);
});

test('expressions are found whatever text is between them', () => {
  const random = seededRandom(SEED);
  for (let round = 0; round < fuzzRounds(5000); round++) {
    const sources = random.some(3, () => random.some(2, () => random.pick(EXPRESSIONS)).join(' + '));
    const text = sources.map((source) => `${random.pick(SCRAPS.slice(2))}\${${source}}`).join('');
    const found = splitExpressions(text).flatMap((piece) => piece.source ?? []);
    assert.equal(found, sources, text);
  }
});

const TYPES = words('string string integer boolean float object []string []A map[string]B []map[string]integer A B');
const MARKERS = words(
  'required default default default description enum minimum maximum minLength maxLength pattern minItems maxItems ' +
    'uniqueItems listType listMapKey validation immutable',
);
const VALUES = words(
  'true false 0 1 -1 1.5 1e999 9007199254740993 a "a,b" "1,2" [] {} null ["a"] [{}] {"a":1} set map "self>0" "self.a" "^a" "("',
);

function field(random, depth) {
  if (depth > 0 && random.chance(0.3)) return fields(random, depth - 1);
  const markers = random.some(2, () => `${random.pick(MARKERS)}=${random.pick(VALUES)}`).join(' ');
  const text = random.pick(TYPES) + (markers && ` | ${markers}`);
  return random.chance(0.1) ? mutatedText(random, text) : text;
}

function fields(random, depth) {
  return Object.fromEntries(random.some(2, () => [random.pick(['a', randomString(random)]), field(random, depth)]));
}

test('any SimpleSchema is refused, or judges any instance, and its defaults change nothing the second time', () => {
  const [random, count] = [seededRandom(SEED), fuzzRounds(5000)];
  let accepted = 0;
  for (let round = 0; round < count; round++) {
    const written = { spec: fields(random, 2), types: { A: field(random, 1), B: fields(random, 0) } };
    let isRefused = false;
    const schema = instanceSchema(written, () => (isRefused = true));
    if (isRefused) continue;
    accepted++;
    const { value } = applySchema(schema, { spec: { a: randomValue(random) } });
    assert.equal(applySchema(schema, value).value, value, JSON.stringify(written));
  }
  assert.ok(accepted > count / 50 && accepted < count, `${accepted} of ${count} were accepted`);
  measured(`SimpleSchema: ${count} schemas, ${accepted} accepted, none crashed`);
});

test.run();
