import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertFinding, definition, expand, output, valueOf } from '../../support/definitions';

const TABLE = [
  ['${1 + 1}', 2],
  ['$${"a"}${"b"} $HOME $(date)', '$ab $HOME $(date)'],
  ['${"${HOME}"}', '${HOME}'],
  ['${\'}\'}${"\\"}"}', '}"}'],
  ['${{"a": {"b": 1}}}', { a: { b: 1 } }],
  ["${1 // it's one\n}", 1],
  ['a ${ never closed', 'a ${ never closed'],
  ['${"text"}\n', 'text\n'],
  [' ${[1]}\n', [1]],
  ['${optional.of("a")}\n', 'a\n'],
  [{ '${key}': '${optional.none()}' }, { '${key}': null }],
  [{ a: '${omit()}\n', b: ['${omit()}', 1] }, { b: [1] }],
];

for (const [written, expected] of TABLE) {
  test(`${JSON.stringify(written)} is rendered`, () =>
    assert.equal(valueOf([definition([output(written)])]), expected));
}

const FAULTS = [
  ['a${1}', /evaluation .*\$\{1\} gives a value of type int.*string\(\)/],
  ['a${optional.of("b")}', /evaluation .*orValue/],
  ['a${true ? "b" : omit()}', /expression .*omit\(\).*joined text/],
  ['${ ${1} }', /expression .*another "\$\{"/],
  ['${}', /expression .*syntax error/],
  ['cd ${HOME}', /expression .*"out".*write \$\{"\$\{HOME\}"\}/],
  ['${semver("1.0.0")}', /evaluation .*cannot be written/],
];

for (const [written, pattern] of FAULTS) {
  test(`${written} is refused`, () => assertFinding(expand([definition([output(written)])]), pattern));
}

test.run();
