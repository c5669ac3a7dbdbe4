// `refusal` throws on any error but the template engine's own.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseHandlebarsTemplate } from '../../../lib/go-template/from-handlebars';
import { measured } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, SEED, words } from '../../support/random-data';
import { refusal, VALUES } from '../../support/templates';

const FUNCTIONS = words(
  'and or not eq ne lt len index print println printf default required empty coalesce ternary quote squote toString ' +
    'toYaml toJson indent nindent upper trim trimSuffix trunc replace contains splitList join int add add1 sub ' +
    'mul div mod max until list dict has hasKey include',
);
const LITERALS = words('0 -1 2 1.5 1e300 9223372036854775807 true "" "a" "%d" "%.99f" "%5.2s%" "__proto__"');
const OPERANDS = [
  ...LITERALS,
  ...words('nil . $ .missing .missing.key'),
  ...Object.keys(VALUES).map((name) => `.${name}`),
];
const GO_SCRAPS = [
  ...words('{{ {{ {{ }} }} }} {{- -}} /* */ ( ) | := = , $a $b " ` \' \\ \\x \\U99999999 0x 1e 0_ \n é \ud800 \0'),
  ...words('if else end range with define template block break continue'),
];
const HANDLEBARS_SCRAPS = words(
  '{{ {{ }} }} {{{ }}} {{{{ }}}} ~ {{#if {{#each {{#with {{^ {{/if}} {{/each}} {{/with}} {{else}} {{> {{* {{! ( ) [ ] = ' +
    'as |a| ../ @ @root @key this . "a" 1 null undefined true name list map default lookup \\ \n',
);

function fuzz(name, quick, make, parse) {
  test(name, () => {
    const [random, count] = [seededRandom(SEED), fuzzRounds(quick)];
    const refused = Array.from({ length: count }, () => refusal(make(random), VALUES, parse)).filter(Boolean).length;
    assert.ok(refused > count / 20 && refused < count - count / 20, `${refused} of ${count} were refused`);
    measured(`${name}: ${count} templates, ${refused} refused, none crashed`);
  });
}

const soup = (scraps) => (random) => random.some(12, () => random.pick(scraps) + random.pick([' ', ' ', ''])).join('');
const call = (random, depth) => {
  const operand = () => (depth > 0 && random.chance(0.3) ? `(${call(random, depth - 1)})` : random.pick(OPERANDS));
  return [random.pick(FUNCTIONS), operand(), ...random.some(2, operand)].join(' ');
};

fuzz('scraps of Go syntax', 20_000, soup([...GO_SCRAPS, ...GO_SCRAPS, ...OPERANDS.slice(0, 20), 'print', 'index']));
fuzz(
  'scraps inside an action',
  20_000,
  (random) => `{{ ${random.some(3, () => random.pick([...GO_SCRAPS, ...OPERANDS])).join(' ')} }}`,
);
fuzz('functions with any arguments', 20_000, (random) => `{{ ${call(random, 2)} }}`);
fuzz('scraps of Handlebars', 5000, soup(HANDLEBARS_SCRAPS), parseHandlebarsTemplate);

test.run();
