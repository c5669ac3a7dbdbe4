import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileRegex } from '../../lib/regex';
import { seededRandom } from '../support/random';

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
    assert.is(compileRegex(pattern).find(text, 0).match !== undefined, expected, pattern);
  }
  for (const pattern of ['(?=a)', '(a)\\1', '(', 'a{1001}']) assert.match(compileRegex(pattern).error, 'error parsing');
});

test('a pattern that makes other engines backtrack reads the text once', () => {
  const text = `${'a'.repeat(5000)}!`;
  assert.is(compileRegex('^(a+)+$').test(text), false);
  assert.equal(compileRegex('^(a+)+$').find(text, 0), { match: undefined, scanned: 5002 });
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
    assert.equal(compileRegex(pattern).find(text, from).match, expected, JSON.stringify([pattern, text, from]));
  }
});

test.run();
