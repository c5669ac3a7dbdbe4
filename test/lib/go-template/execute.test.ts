import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { refusal, rendered } from '../../support/templates';

const OUTPUTS = [
  ['{{ trunc 1 "😀a" }}{{ trunc -1 "a😀" }}', '😀😀'],
  ['{{ .name }}:{{ .count }}:{{ .share }}:{{ .on }}', 'Qwen-3:4:0.85:true'],
  ['a \n {{- .count -}} \n b{{/* c */}} {{- /* d */ -}} e', 'a4be'],
  ['{{ -3 }} {{- 3 }} {{ 0x10 }} {{ 017 }} {{ 1_000 }} {{ 1e-7 }} {{ 2000000 }}', '-33 16 15 1000 1e-07 2000000'],
  ['{{ "}}" }}{{ `{{\\n` }}{{ "\\u00e9\\t" }}', '}}{{\\né\t'],
  ['{{ if .missing.key }}a{{ else if "0" }}b{{ else }}c{{ end }}', 'b'],
  ['{{ with .none }}a{{ else with .deep }}{{ .er.est }}{{ $.count }}{{ end }}', 'x4'],
  ['{{ range $k, $v := .map }}{{ $k }}={{ $v }};{{ end }}', 'example.com/team=ml;pool=gpu;zone=b;'],
  ['{{ range .missing }}a{{ else }}b{{ end }}{{ range 2 }}{{ . }}{{ end }}', 'b01'],
  [
    '{{ range until 9 }}{{ if eq . 1 }}{{ continue }}{{ end }}{{ if gt . 2 }}{{ break }}{{ end }}{{ . }}{{ end }}',
    '02',
  ],
  ['{{ $a := 1 }}{{ if .on }}{{ $a = 2 }}{{ $a := 3 }}{{ $a }}{{ end }}{{ $a }}', '32'],
  ['{{ template "t" .count }}{{ define "t" }}<{{ $ }}>{{ end }}{{ include "t" 5 | quote }}', '<4>"<5>"'],
  ['{{ .missing | default 7 }}{{ .zero | default 7 }}{{ or .missing .blank "x" }}{{ eq .missing "a" }}', '77xfalse'],
  ['{{ and .off (fail "reached") }}', 'false'],
  ['{{ mul .digits .count | add 1 }} {{ div -7 2 }} {{ add 9007199254740992 1 }}', '49 -3 9007199254740993'],
  ['{{ printf "%03d|%-4s|%.1f|%.0f|%q|%%" .count "a" 0.25 2.5 "b" }}', '004|a   |0.2|2|"b"|%'],
  ['{{ index .map "example.com/team" }}{{ index .items 1 "rank" }}{{ (index .items 0).name }}', 'ml16sql'],
];

for (const [source, output] of OUTPUTS) test(source, () => assert.is(rendered(source), output));

const REFUSALS = [
  ['{{ index .list 1.5 }}', 'has no index 1.5'],
  ['{{ printf "%+q" .word }}', 'does not support %+q'],
  ['a\n\n{{ .nmae }}', '3: the variable nmae is not set'],
  ['{{ .missing | quote }}', 'the variable missing is not set'],
  ['{{ .missing.key }}', 'the variable missing.key is not set'],
  ['{{ required "name the model" .model }}', 'the required variable model is not set: name the model'],
  ['{{ .list }}', 'cannot print a list'],
  ['{{ .map | quote }}', 'cannot print a map'],
  ['{{ .name.length }}', 'cannot read the field length of a string'],
  ['{{ eq .digits 12 }}', 'cannot compare a string ("12") with a number (12)'],
  ['{{ int "4Gi" }}', 'expected a whole number'],
  ['{{ printf "%d" .name }}', 'printf cannot format a string'],
  ['{{ printf "%s" }}', 'no argument for %s'],
  ['{{ div 1 0 }}', 'division by zero'],
  ['{{ mul 9223372036854775807 2 }}', 'does not fit in 64 bits'],
  ['{{ index .list 3 }}', 'a list of 3 has no index 3'],
  ['{{ range .name }}{{ end }}', 'cannot loop over a string'],
  ['{{ if .off }}\n{{ qoute 1 }}{{ end }}', '2: unknown function "qoute". Did you mean "quote"?'],
  ['{{ model }}', 'A variable is written with a dot: .model'],
  ['{{ .max-running }}', 'index . "the-name"'],
  ['{{ default 1 }}', 'default takes 2 arguments, not 1'],
  ['{{ if .on }}{{ $a := 1 }}{{ end }}{{ $a }}', 'the variable $a is not declared'],
  ['\n{{ if .on }}\n', '2: {{ if .on }} has no {{ end }}'],
  ['\n{{ end }}', '2: {{ end }} belongs to no if'],
  ['{{ .name', 'not closed with }}'],
  ['{{ template "t" }}', 'no template "t" is defined'],
  ...['env', 'expandenv', 'getHostByName', 'now', 'randAlpha', 'lookup', 'tpl', 'call', 'constructor', '__proto__'].map(
    (name) => [`{{ ${name} "x" }}`, `unknown function "${name}"`],
  ),
  ...['constructor', '__proto__', 'toString'].flatMap((name) => [
    [`{{ .${name} }}`, `the variable ${name} is not set`],
    [`{{ index .map "${name}" }}`, `the variable ${name} is not set`],
    [`{{ index .list "${name}" }}`, 'expected a whole number'],
  ]),
  ['{{ define "t" }}{{ template "t" }}{{ end }}{{ template "t" }}', 'depth limit of 200'],
  ['{{ define "t" }}{{ print (print (include "t" .)) }}{{ end }}{{ include "t" . }}', 'depth limit of 200'],
  ['{{ if .on }}'.repeat(50_000), 'depth limit of 200'],
  [`{{ if .on }}${'{{ else if .on }}'.repeat(50_000)}`, 'depth limit of 200'],
  [`{{ ${'('.repeat(50_000)} }}`, 'depth limit of 200'],
  [`{{ 1 ${'| print '.repeat(50_000)} }}`, 'depth limit of 200'],
  ['{{ $a := 1 }}{{ range 999 }}{{ $a = list $a }}{{ end }}', 'depth limit of 200'],
  ['{{ range 9999 }}{{ range 9999 }}{{ end }}{{ end }}', 'limit of 5000000 steps'],
  ['{{ $a := 1 }}{{ range 99 }}{{ $a = list $a $a }}{{ end }}', 'limit of 5000000 steps'],
  ['{{ $a := "a" }}{{ range 99 }}{{ $a = print $a $a }}{{ end }}', 'size limit of 1048576'],
  ['{{ range 999999 }}0123456789{{ end }}', 'size limit of 1048576'],
  ...['until 999999999', 'indent 999999999 "a"', 'printf "%999999999d" 1', 'join (indent 99999 "") (until 99999)'].map(
    (call) => [`{{ ${call} }}`, 'size limit of 1048576'],
  ),
];

for (const [source, words] of REFUSALS) {
  test(`refuses ${source.slice(0, 70)}`, () => assert.match(refusal(source), words));
}

test('names of prototypes are ordinary keys', () => {
  const data = JSON.parse('{"__proto__": "a", "constructor": {"name": "b"}}');
  assert.is(
    rendered('{{ .__proto__ }}{{ .constructor.name }}{{ dict "__proto__" 1 | toJson }}', data),
    'ab{"__proto__":1}',
  );
});

test.run();
