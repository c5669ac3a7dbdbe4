// Whatever the expression, the outcome is a value or a CelFault. Any other error fails the test.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { attempt, Budget, CelFault, compileCel, fromJson, toJson } from '../../../lib/cel';
import { functionNames, overloadsOf } from '../../../lib/cel/functions/library';
import { measured } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, mutatedText, randomString, randomValue, SEED, words } from '../../support/random-data';

const NUMBERS = words('0 1 -1 2 36 9223372036854775807 -9223372036854775808 1u 18446744073709551615u 0.5 -0.0 1e308');
const TEXTS = words(
  '"" "a" "é😀" "%s" "%.3f%d" "%x" "%.999e" "(" "a*" "1Gi" "1e999" "1.2.3-a" "::1" "10.0.0.0/8" "https://a/%?b" "//[" ' +
    '"1h" "9999999999h" "UTC" "+25:00" "Asia/Tokyo" "0001-01-01T00:00:00Z" "[1,{}]" "1e400" "__proto__"',
);
const OTHERS = words(
  'null true b"" b"\\xff" [] {} x x.a (0.0/0.0) (1.0/0.0) omit() optional.none() optional.of(1) int quantity("1m") ip("::1") ' +
    'cidr("10.0.0.0/8") url("/a") semver("1.0.0") duration("-1ns") timestamp("9999-12-31T23:59:59Z")',
);
const OPERATORS = words('+ - * / % == != < >= && || in');
const MACROS = words('all exists exists_one map filter sort sortBy optMap optFlatMap');
const PAIR_MACROS = words('all existsOne transformList transformMap transformMapEntry');
const SCRAPS = words(
  '( ) [ ] { } . .? [? {? ? : , ! - " \' """ r" b\' \\ ` // \n has( x x a 1 0x 1e 1. \\u12 \ud800 map(',
);
const NAMES = [...functionNames('kro')];

function expression(random, depth) {
  const { pick, some } = random;
  if (depth === 0 || random.chance(0.2)) {
    return pick([pick(NUMBERS), pick(TEXTS), pick(TEXTS), pick(OTHERS), JSON.stringify(randomString(random))]);
  }
  const part = () => expression(random, random.below(depth));
  const call = () => {
    const name = pick(NAMES);
    const args = pick(overloadsOf('kro', name)).parameters.map(part);
    return name.startsWith('.') ? `(${args[0]})${name}(${args.slice(1)})` : `${name}(${args})`;
  };
  return pick([
    ...Array(8).fill(call),
    () => `(${part()} ${pick(OPERATORS)} ${part()})`,
    () => `(${part()} ? ${part()} : ${part()})`,
    () => `[${some(3, part)}]`,
    () => `{${some(2, () => `${part()}: ${part()}`)}}`,
    () => `(${part()})${pick(['.a', '.?a', `[${part()}]`, `[?${part()}]`])}`,
    () => `[${some(3, part)}].${pick(MACROS)}(x, ${part()})`,
    () => `(${part()}).${pick(PAIR_MACROS)}(i, x, ${part()})`,
  ])();
}

function isRefused(source, data) {
  const program = compileCel(source, { dialect: 'kro', variables: ['x'] });
  if (program instanceof CelFault) return true;
  const budget = new Budget(10_000);
  const value = program.evaluate(new Map([['x', fromJson(data)]]), budget);
  return value instanceof CelFault || attempt(() => toJson(value, budget)) instanceof CelFault;
}

function fuzz(name, make) {
  test(name, () => {
    const [random, count] = [seededRandom(SEED), fuzzRounds(1500)];
    let refused = 0;
    for (let round = 0; round < count; round++) {
      const source = make(random);
      try {
        refused += Number(isRefused(source, randomValue(random)));
      } catch (error) {
        assert.unreachable(`${source}: ${error.stack}`);
      }
    }
    assert.ok(refused > 0 && refused < count, `${refused} of ${count} were refused`);
    measured(`${name}: ${count} expressions, ${refused} refused, none crashed`);
  });
}

fuzz('functions and operators with any arguments', (random) => expression(random, 3));
fuzz('damaged expressions', (random) => mutatedText(random, expression(random, 2)));
fuzz('scraps of CEL', (random) => random.some(8, () => random.pick(SCRAPS)).join(''));

test.run();
