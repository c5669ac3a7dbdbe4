import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseHandlebarsTemplate } from '../../../lib/go-template/from-handlebars';
import { refusal, rendered, VALUES } from '../../support/templates';

const OUTPUTS = [
  ['{{deep.er.est}} {{note}}{{{name}}}{{! no }}', 'x  a "b" <c> & d\\e Qwen-3'],
  ['{{default missing "x"}}{{default name "x"}}', 'xQwen-3'],
  ['{{#if zero}}a{{else if none}}b{{else}}c{{/if}}{{#unless missing}}d{{else}}e{{/unless}}', 'cd'],
  ['{{#each list}}{{@index}}{{this}}{{#unless @last}},{{/unless}}{{/each}}', '0a,1b,2c'],
  ['{{#each map}}{{@key}}={{.}};{{/each}}', 'example.com/team=ml;pool=gpu;zone=b;'],
  ['{{#each items as |item i|}}{{i}}{{item.name}}{{rank}}{{../count}}{{@root.zero}} {{/each}}', '0sql840 1chat1640 '],
  ['{{#each missing}}a{{else}}{{count}}{{/each}}{{#with deep.er}}{{est}}{{../count}}{{/with}}', '4x4'],
  ['{{map.[example.com/team]}}{{lookup map "zone"}}{{quote lines}}', 'mlb"one\\ntwo"'],
  ['{{#if (eq count 4)}}a{{/if}} {{~count~}} \\{{b}}', 'a4{{b}}'],
  ['a\n  {{#if on}}\n  b\n  {{/if}}\nc', 'a\n  b\nc'],
];

for (const [source, output] of OUTPUTS) {
  test(source, () => assert.is(rendered(source, VALUES, parseHandlebarsTemplate), output));
}

const REFUSALS = [
  ['\n{{missing}}', '2: the variable missing is not set'],
  ['{{list}}', 'cannot print a list'],
  ['{{constructor.name}}', 'the variable constructor.name is not set'],
  ['{{lookup map "__proto__"}}', 'the variable __proto__ is not set'],
  ['{{shout name}}', 'unknown function "shout"'],
  ['{{#list}}{{/list}}', 'unknown block "#list"'],
  ['{{> other}}', 'partials'],
  ['{{@index}}', '@index has no meaning here'],
  ['\n{{ .name }}', '2: The template is not valid Handlebars'],
  ['{{#if a}}'.repeat(5000) + '{{/if}}'.repeat(5000), 'limit of 50 levels'],
  ['{{#each 9999}}{{#each 9999}}{{/each}}{{/each}}', 'limit of 5000000 steps'],
];

for (const [source, words] of REFUSALS) {
  test(`refuses ${source.slice(0, 70)}`, () => assert.match(refusal(source, VALUES, parseHandlebarsTemplate), words));
}

test.run();
