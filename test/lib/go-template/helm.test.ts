// Seeded templates must give the same text here and in Helm.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseYaml } from '../../../lib/yaml/read';
import { scratchFolder } from '../../support/files';
import { measured, outputOf, runProgram, testWith } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, SEED } from '../../support/random-data';
import { refusal, rendered, VALUES } from '../../support/templates';

const COUNT = fuzzRounds(1000);

// A grammar by type: <TYPE> stands for an operand. Helm reads every number in values as a float, hence `int`.
const LEAVES = {
  text: [
    '$.name',
    '$.note',
    '$.lines',
    '$.blank',
    '$.word',
    '$.deep.er.est',
    '$text',
    '"a,b"',
    '"x\\ty\\u00a0"',
    '`\\n`',
  ],
  int: ['0', '1', '7', '-3', '0x1F', '$int', '(int $.count)', '(int $.digits)', '(int $.share)', '(len $.map)'],
  bool: ['true', 'false', '$.on', '$.off', '(hasKey $.map "pool")', '(has "b" $.list)'],
  list: ['$.list', '$.none', '$.numbers', '(until 3)', '(until -2)'],
  data: ['$.map', '$.items', '$.deep', '$.list', '$.none', '$.share'],
  any: ['$.missing', '$.zero', '$.map', '"0"', '"false"'],
};
const CALLS = {
  text: [
    ...['upper', 'lower', 'trim', 'quote', 'squote', 'toJson', 'indent 2', 'nindent 3'].map(
      (name) => `<text> | ${name}`,
    ),
    ...['trimPrefix "Q"', 'trimSuffix "3"', 'replace "e" "$&"', 'replace "" "-"', 'default <text>'].map(
      (name) => `${name} <text>`,
    ),
    ...['toString <int>', 'quote <int> <bool>', 'trunc 3 $.name', 'trunc -2 $.name', '$.missing | default <text>'],
    ...['join <text> <list>', 'toJson <data>', 'toYaml <data>', 'index $.map "zone"', '(index $.items 1).name'],
    ...['print <text> <int> <int> <bool>', 'println <int> <text>', 'required "!" $.name', 'include "tag" <text>'],
    ...['ternary <text> <text> <bool>', 'coalesce $.missing <text> "z"', 'or <text> <text>', 'and <text> <text>'],
    ...['printf "%s|%8s|%-8s|%.2s|%q" <text> <text> <text> <text> <text>', 'printf "%v %t %%" <text> <bool>'],
    ...[
      'printf "%d|%04d|%+d|%-4d|%x|%b" <int> <int> <int> <int> <int> <int>',
      'printf "%f %.1f %6.2f" $.share 0.25 1.005',
    ],
    ...['print 1e-7 12345678.5 0.0001 123456.5', 'toJson (dict "k" <text> "b" <list>)'],
  ],
  int: [
    'add <int> <int> <int>',
    'add1 <int>',
    'sub <int> $.count',
    'mul <int> $.digits',
    'div <int> 2',
    'mod <int> 4',
    'max <int> <int>',
    'min <int> <int>',
    'len <text>',
    'len <list>',
    '<int> | default 9',
  ],
  bool: [
    ...['eq', 'ne', 'lt', 'le', 'gt', 'ge'].flatMap((name) => [`${name} <int> <int>`, `${name} <text> <text>`]),
    ...['eq <int> 1 7', 'eq $.missing "a"', 'not <any>', 'empty <any>', 'and <bool> <bool>', 'or <bool> <bool>'],
    ...['contains "e" <text>', 'hasPrefix "o" <text>', 'hasSuffix <text> <text>'],
  ],
  list: ['splitList "," <text>', 'splitList "" <text>', 'list <text> <int>', '<list> | default $.list'],
};
const STATEMENTS = [
  ...[
    '[<text>]',
    '[<text>]',
    '[<int>]',
    '[<bool>]',
    '[$.share]',
    '[$text = <text>]',
    '[$int = <int>]',
    '[$text := <text>]',
  ],
  ...['[if <any>]<body>[end]', '[if <bool>]<body>[else if <any>]<body>[else]<body>[end]', '[if $v := <int>][$v][end]'],
  ...['[with <text>][.]<body>[else with <int>][.][else]<body>[end]', '[with $.deep][.er.est][end]'],
  ...[
    '[range <list>][.]<body>[else]<body>[end]',
    '[range $i, $v := <list>][$i]:[$v]<body>[end]',
    '[range $v := 2][$v][end]',
  ],
  ...['[range $k, $v := $.map][if <bool>][continue][end][$k]=[$v][if <bool>][break][end][end]'],
  ...['[range $.items][.name]/[.rank][end]', '[template "tag" <text>]', '{{/* a }} */}}', '{{- /* b */ -}}'],
];
const PRELUDE = '{{ define "tag" }}<{{ . }}{{ len $ }}>{{ end }}{{ $text := "t" }}{{ $int := 2 }}';

function generator(random) {
  const fill = (form, depth) =>
    form.replace(/<(\w+)>/g, (_, type) => (type === 'body' ? body(depth - 1) : operand(type, depth)));
  const operand = (type, depth) => {
    if (type === 'any' && random.chance(0.7)) return operand(random.pick(Object.keys(CALLS)), depth);
    return CALLS[type] && depth > 0 && random.chance(0.7)
      ? `(${fill(random.pick(CALLS[type]), depth - 1)})`
      : random.pick(LEAVES[type]);
  };
  const space = () => random.pick(['', ' ', '\n  ', ' - ', '} {x']);
  const action = (_, inner) =>
    space() + random.pick(['{{', '{{ ', '{{- ', '{{\n']) + inner + random.pick(['}}', ' }}', ' -}}']);
  const statement = (depth) => fill(random.pick(STATEMENTS).replace(/\[(.*?)\]/g, action), depth) + space();
  const body = (depth) =>
    depth < 0 ? space() : [statement(depth), ...random.some(2, () => statement(depth))].join('');
  return () => PRELUDE + body(2);
}

/** A chart whose one document is the list of what the templates print. */
function chartOf(templates) {
  return scratchFolder({
    'Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n',
    'values.yaml': JSON.stringify(VALUES),
    ...Object.fromEntries(templates.map((source, i) => [`templates/_${i}.tpl`, source])),
    'templates/all.yaml': `printed:\n${templates.map((_, i) => `- {{ include "c/templates/_${i}.tpl" .Values | b64enc | quote }}\n`).join('')}`,
  });
}

function assertHelmAgrees(templates) {
  const { printed } = parseYaml(outputOf('helm', ['template', chartOf(templates)]));
  assert.is(printed.length, templates.length);
  templates.forEach((source, i) => assert.is(rendered(source), Buffer.from(printed[i], 'base64').toString(), source));
}

testWith(['helm'], 'generated templates print what Helm prints', () => {
  const templates = Array.from({ length: COUNT }, generator(seededRandom(SEED)));
  assertHelmAgrees(templates);
  measured(`${new Set(templates).size} different templates agree with helm template`);
});

const FORMAT_SCRAPS = ['', '', '', '-', '+', '0', '0', '1', '7', '.', '.0', '.2', '.30', ' ', '#'];
const FORMATTED = [
  '0',
  '-7',
  '255',
  '0.5',
  '-2.5',
  '-0.001',
  '1.005',
  '1e-7',
  '12345678.5',
  'true',
  '""',
  '"é😀"',
  '"a\\n"',
];

testWith(['helm'], 'printf prints what Helm prints, or refuses', () => {
  const random = seededRandom(SEED);
  const directive = () =>
    `%${random.some(3, () => random.pick(FORMAT_SCRAPS)).join('')}${random.pick([...'sqvtdxXobff%e'])}`;
  const calls = Array.from({ length: 3 * COUNT }, () => `{{ printf "<${directive()}>" ${random.pick(FORMATTED)} }}`);
  // In values every number is a float, so a whole number may go with %f here. A literal may not in Go.
  const accepted = [...new Set(calls)].filter((call) => !refusal(call) && !/f>" -?\d+ /.test(call));
  assert.ok(accepted.length > 100);
  assertHelmAgrees(accepted);
  measured(
    `printf: ${calls.length} calls, of which the ${accepted.length} different ones that it takes agree with Helm`,
  );
});

testWith(['helm'], 'what Helm refuses is refused', () => {
  const sources = [
    '{{ if 1 }}',
    '{{ $a }}',
    '{{ 1 2 }}',
    '{{ "a""b" }}',
    '{{ /* a */ }}',
    '{{ eq 1 "1" }}',
    '{{ break }}',
    '{{ 089 }}',
  ];
  for (const source of sources) {
    assert.is(runProgram('helm', ['template', chartOf([source])]).status, 1, source);
    assert.ok(refusal(source), source);
  }
});

test.run();
