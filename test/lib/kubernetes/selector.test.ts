import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatPath } from '../../../lib/field-path';
import { explainMiss, matches, namespaceLabels, parseSelector, selectorFaults } from '../../../lib/kubernetes/selector';

const LABELS = { pool: 'gpu', empty: '', unset: null };
const expression = (key, operator, values) => ({ matchExpressions: [{ key, operator, values }] });

for (const [selector, miss] of [
  [{}],
  [{ matchLabels: null, matchExpressions: null }],
  [{ matchLabels: { pool: 'gpu', empty: '', unset: '' } }],
  [expression('pool', 'In', ['cpu', 'gpu'])],
  [expression('tier', 'NotIn', ['free'])],
  [expression('empty', 'Exists')],
  [expression('constructor', 'DoesNotExist', [])],
  [{ matchLabels: { pool: 'cpu' } }, 'has the label pool=gpu (wanted: cpu)'],
  [{ matchLabels: { tier: '' } }, 'lacks the label tier (wanted: )'],
  [expression('tier', 'In', ['a', 'b']), 'lacks the label tier (wanted: a or b)'],
  [expression('pool', 'NotIn', ['gpu']), 'has the label pool=gpu, which is excluded'],
  [expression('toString', 'Exists'), 'lacks the label toString'],
  [{ matchLabels: { pool: 'gpu' }, ...expression('empty', 'DoesNotExist') }, 'has the label empty=, which is excluded'],
]) {
  test(`${JSON.stringify(selector)} ${miss ? 'misses' : 'matches'}`, () => {
    assert.equal(selectorFaults(selector), []);
    assert.is(matches(parseSelector(selector), LABELS), miss === undefined);
    assert.is(explainMiss(parseSelector(selector), LABELS), miss);
  });
}

for (const [selector, ...paths] of [
  ['pool=gpu', ''],
  [{ pool: 'gpu' }, 'pool'],
  [{ matchLabels: ['pool'], matchExpressions: {} }, 'matchLabels', 'matchExpressions'],
  [{ matchLabels: { gpu: true, _a: 'b', c: 'd e' } }, 'matchLabels.gpu', 'matchLabels._a', 'matchLabels.c'],
  [{ matchExpressions: [null] }, 'matchExpressions[0]'],
  [expression(undefined, 'Exists'), 'matchExpressions[0].key'],
  [expression('a', 'in', ['b']), 'matchExpressions[0].operator'],
  [expression('a', 'In', []), 'matchExpressions[0].values'],
  [expression('a', 'In', 'b'), 'matchExpressions[0].values'],
  [expression('a', 'Exists', ['b']), 'matchExpressions[0].values'],
  [expression('a', 'Exists', 'b'), 'matchExpressions[0].values'],
  [expression('a', 'NotIn', [1]), 'matchExpressions[0].values[0]'],
]) {
  test(`${JSON.stringify(selector)} is malformed`, () =>
    assert.equal(
      selectorFaults(selector).map(({ path }) => formatPath(path)),
      paths,
    ));
}

test('a Namespace has its own name as a label', () => {
  const written = { metadata: { labels: { a: 'b', 'kubernetes.io/metadata.name': 'wrong' } } };
  assert.equal(namespaceLabels('team', written), { a: 'b', 'kubernetes.io/metadata.name': 'team' });
});

test.run();
