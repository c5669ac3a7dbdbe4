import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { canonicalJson } from '../../../lib/json';
import { parseYaml, YamlError } from '../../../lib/yaml/read';
import { outputOf, testWith } from '../../support/programs';
import { parseYamlStream } from '../../support/yaml';

const SCALARS = [
  ['yes', true],
  ['N', false],
  ['Off', false],
  ['oN', 'oN'],
  ['~', null],
  ['0777', 511],
  ['0o17', 15],
  ['0x1F', 31],
  ['-0b11', -3],
  ['1_000', 1000],
  ['1e3', 1000],
  ['089', 89],
  ['.5', 0.5],
  ['._5', '._5'],
  ['1e999', '1e999'],
  ['1:30', '1:30'],
  ['2026-01-02', '2026-01-02'],
  ['9007199254740993', 9007199254740993n],
  ['"yes"', 'yes'],
  ['!!str 1', '1'],
  ['!!float 1', 1],
  ['!!binary aGk=', 'hi'],
  ['{on: 1, 0x10: 2}', { true: 1, 16: 2 }],
  [
    '[&a {p: 1, q: 1}, &b {q: 2, r: 2}, {p: 0, <<: [*a, *b], r: 3}]',
    [
      { p: 1, q: 1 },
      { q: 2, r: 2 },
      { p: 1, q: 1, r: 3 },
    ],
  ],
];

for (const [text, expected] of SCALARS) {
  test(`reads ${text}`, () => assert.equal(parseYaml(`v: ${text}\n`), { v: expected }));
}

testWith(['kubectl'], 'kubectl reads those the same', () => {
  const input = `apiVersion: v1\nkind: A\nmetadata: {name: a}\nv:\n${SCALARS.map(([text]) => `- ${text}\n`).join('')}`;
  const json = outputOf('kubectl', ['label', '--local', '-f', '-', 'a=b', '-o', 'json'], { input });
  assert.equal(
    parseYaml(json).v,
    SCALARS.map(([, expected]) => expected),
  );
});

test('__proto__ and constructor are ordinary keys', () => {
  for (const text of ['__proto__:\n  a: 1\nconstructor: 2\n', '{__proto__: {a: &x 1}, constructor: 2}']) {
    assert.is(canonicalJson(parseYaml(text)), '{"__proto__":{"a":1},"constructor":2}');
  }
});

test('one anchor may be used 150 times', () => {
  assert.is(parseYaml(`a: &a {b: 1}\nc: [${'*a, '.repeat(150)}]\n`).c.length, 150);
});

test('a stream may have comments, empty documents, directives and end markers', () => {
  const stream = '# head\n%YAML 1.1\n---\na: 1\n...\n--- # note\n---\n\n--- {b: 2}\n---\nc: |\n  ---\n';
  assert.equal(parseYamlStream(stream), [{ a: 1 }, { b: 2 }, { c: '---\n' }]);
});

const bomb = Array.from({ length: 10 }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]\n`).join('');
const tower = Array.from({ length: 250 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}]\n`).join('');

for (const [name, text, line, cause] of [
  ['a repeated key', 'a: 1\nb: 2\na: 3\n', 3, '"a" is repeated'],
  ['a tab', 'a:\n\tb: 1\n', 2, 'tab'],
  ['a no-break space', 'a:\u00a01\nb: 2\n', 1, 'no-break space'],
  ['a code fence', '```yaml\na: 1\n', 1, 'Markdown'],
  ['a merge conflict', 'a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> other\n', 2, 'merge-conflict'],
  ['a Helm action', 'a: 1\n{{- if .Values.b }}\nb: 1\n{{- end }}\n', 2, 'Helm'],
  ['an unquoted placeholder', 'a: 1\nb: {{ .Values.b }}\n', 2, 'in quotes'],
  ['infinity', 'a: .inf\n', 1, 'no infinity'],
  ['an anchor inside itself', 'a: &a [*a]\n', 1, '*a has no anchor'],
  ['an alias bomb', `a0: &a0 x\n${bomb}`, 7, 'Aliases add more than 4 MiB'],
  ['deep nesting', `a: ${'['.repeat(5000)}\n`, 1, 'more than 200 deep'],
  ['deep nesting by aliases', `a0: &a0 x\n${tower}`, 201, 'more than 200 deep'],
  ['an open quote', 'a: 1\nb: "x\n', 3, 'not valid YAML'],
]) {
  test(`refuses ${name}`, () => {
    assert.throws(
      () => parseYaml(text),
      (error) => {
        assert.instance(error, YamlError);
        assert.match(error.message, cause);
        assert.is(error.line, line);
        return true;
      },
    );
  });
}

test.run();
