import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileRegex } from '../../lib/regex';
import { patternFault } from '../../lib/schema/pattern';
import { seededRandom } from '../support/random';

const find = (pattern, text, from = 0, spend = () => undefined) => compileRegex(pattern).find(text, from, spend);

test('the syntax is RE2, not JavaScript', () => {
  const table = [
    ['(?i)^web$', 'WEB', true],
    ['^[[:alpha:]]+$', 'abc', true],
    ['^[[:alpha:]]+$', 'a:]1', false],
    ['\\pL\\z', '1é', true],
    ['^.$', '😀', true],
    ['a$', 'a\n', false],
  ];
  for (const [pattern, text, expected] of table) {
    assert.is(compileRegex(pattern).test(text), expected, pattern);
    assert.is(find(pattern, text) !== undefined, expected, pattern);
  }
  for (const pattern of ['(?=a)', '(a)\\1', '(', 'a{1001}']) assert.match(compileRegex(pattern).error, 'error parsing');
});

test('a pattern that makes other engines backtrack reads the text once', () => {
  const text = `${'a'.repeat(5000)}!`;
  assert.is(compileRegex('^(a+)+$').test(text), false);
  let positions = 0;
  assert.equal([find('^(a+)+$', text, 0, () => positions++), positions], [undefined, 5002]);
});

test('a pattern that would take long to compile is refused beforehand', () => {
  const wide = '[\\x{100}-\\x{10fff}]'.repeat(20);
  assert.match(compileRegex(`(?i)${wide}`).error, 'exceeds the limit');
  assert.is(compileRegex(wide).error, undefined);
  assert.is(compileRegex(`(?i)${'[а-я]'.repeat(20)}`).error, undefined);
});

test("a schema's pattern checks a long text, unless that is too much work", () => {
  const text = 'ab'.repeat(20_000);
  assert.is(patternFault('^[a-z]+$')(text), undefined);
  assert.match(patternFault('^[a-z]+$')(`${text}!`), 'does not match');
  assert.match(patternFault(`${'[ab]{1000}'.repeat(10)}c`)(text), 'exceeds the limit');
});

test('find agrees with the native engine on random patterns of the common syntax', () => {
  const { pick, some, below } = seededRandom(7);
  const letter = () => pick(['a', 'b', '.', '[ab]', '[^a]', '\\d']);
  const atom = () => pick([letter(), letter(), `(${letter()}${letter()}|${letter()})`]);
  const sequence = () =>
    some(3, () => atom() + pick(['', '', '*', '+', '?', '*?', '+?', '{1,2}']) + pick(['', '', '', '\\b'])).join('');
  for (let i = 0; i < 3000; i++) {
    const pattern = pick(['', '', '^']) + pick([sequence(), `${sequence()}|${sequence()}`]) + pick(['', '', '$']);
    const text = some(8, () => pick(['a', 'b', '1', ' ', '\n'])).join('');
    const from = below(text.length + 1);
    const native = Object.assign(new RegExp(pattern, 'g'), { lastIndex: from }).exec(text);
    const expected = native ? [native.index, native.index + native[0].length] : undefined;
    assert.equal(find(pattern, text, from), expected, JSON.stringify([pattern, text, from]));
  }
});

test.run();
