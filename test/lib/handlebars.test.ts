import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileHandlebars, DEFAULT_HELPER, HandlebarsError, LOOKUP_HELPER, RenderBudget } from '../../lib/handlebars';

const helpers = { default: DEFAULT_HELPER, lookup: LOOKUP_HELPER };
const DATA = {
  name: 'R&D',
  zero: 0,
  big: 9007199254740993n,
  none: null,
  empty: {},
  list: ['a', 'b'],
  labels: { 'example.com/team': 'ml', constructor: 'own' },
  default: 'plain',
  code: '{{name}}',
  ten: Array.from({ length: 10 }, (_, i) => i),
};
const render = (text, escapeHtml = false) =>
  compileHandlebars(text, { escapeHtml, helpers })(DATA, new RenderBudget(100_000, 100_000));
const loops = (depth, body) => '{{#each @root.ten}}'.repeat(depth) + body + '{{/each}}'.repeat(depth);

for (const [text, expected] of [
  ['{{name}} {{zero}} {{big}}', 'R&D 0 9007199254740993'],
  ['{{zero}}{{zero}}', '00'],
  ['{{labels.[example.com/team]}} {{lookup labels "example.com/team"}}', 'ml ml'],
  ['{{labels.constructor}}', 'own'],
  ['{{default}} {{default missing.deep "x"}} {{default (lookup labels "no") name}}', 'plain x R&D'],
  ['{{#if empty}}a{{else if zero}}b{{else}}c{{/if}}{{#unless missing}}d{{/unless}}', 'cd'],
  ['{{#each list as |item|}}{{@index}}{{item}}{{this}}{{../zero}};{{/each}}', '0aa0;1bb0;'],
  ['{{#each missing}}a{{else}}b{{/each}}', 'b'],
  ['{{#with labels}}{{[example.com/team]}}{{/with}}', 'ml'],
  ['a {{~name~}} b{{! note }} \\{{name}}', 'aR&Db {{name}}'],
  ['{{code}}', '{{name}}'],
]) {
  test(`renders ${text}`, () => assert.is(render(text), expected));
}

test('escapes HTML only when asked', () => assert.is(render('{{name}} {{{name}}}', true), 'R&amp;D R&D'));

for (const [name, text, words, line = 1] of [
  ['an unset value', 'a\n{{labels.cost}}', '{{labels.cost}} has no value', 2],
  ['a null', '{{none}}', 'has no value'],
  ['a list', '{{list}}', 'is a list'],
  ['an inherited method', '{{empty.toString}}', 'has no value'],
  ['a constructor', '{{empty.constructor.name}}', 'has no value'],
  ['a prototype', '{{lookup empty "__proto__"}}', 'has no value'],
  ['an unknown helper', '{{defualt a "b"}}', 'Did you mean "default"?'],
  ['the log helper', '{{log name}}', 'Unknown helper "log"'],
  ['too few arguments', '{{default name}}', 'takes 2 values'],
  ['a section', '{{#list}}a{{/list}}', 'Unknown block "#list"'],
  ['a partial', '{{> other}}', 'Partials'],
  ['a literal', '{{"a"}}', 'must name a value'],
  ['Go syntax', '\n\n{{ .name }}', 'not valid Handlebars', 3],
  ['a wrong closing tag', '{{#if a}}{{/each}}', "if doesn't match each"],
  ['deep nesting', loops(60, ''), 'limit of 50 levels'],
  ['a huge template', 'a'.repeat(100_001), 'the limit is 100000'],
  ['endless loops', loops(20, ''), 'limit on steps'],
  ['a flood of text', loops(9, 'a'.repeat(1000)), 'limit on output'],
]) {
  test(`refuses ${name}`, () =>
    assert.throws(
      () => render(text),
      (error) => error instanceof HandlebarsError && error.message.includes(words) && error.line === line,
    ));
}

test('renders share a budget, and pay for nested output once', () => {
  const budget = new RenderBudget(1000, 250);
  const template = compileHandlebars(loops(2, '{{this}}'), { escapeHtml: false });
  template(DATA, budget);
  template(DATA, budget);
  assert.is(budget.characters, 50);
  assert.throws(() => template(DATA, budget), /limit on output/);
});

test.run();
