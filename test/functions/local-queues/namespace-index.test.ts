import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { indexNamespaces } from '../../../functions/local-queues/namespace-index';
import { matches } from '../../../lib/kubernetes/selector';
import { seededRandom } from '../../support/random';

const KEYS = ['a', 'b', 'constructor'];
const VALUES = ['', 'x', 'y'];

test('finds what a scan of every namespace finds', () => {
  const random = seededRandom(7);
  const namespaces = Array.from({ length: 400 }, (_, id) => ({
    id,
    labels: Object.fromEntries(random.some(4, () => [random.pick(KEYS), random.pick([...VALUES, null])])),
  }));
  const select = indexNamespaces(namespaces);
  const ids = (found) => found.map(({ id }) => id).sort((a, b) => a - b);
  for (let round = 0; round < 500; round++) {
    const selector = random.some(3, () => {
      const operator = random.pick(['In', 'NotIn', 'Exists', 'DoesNotExist']);
      const values = operator.endsWith('In') ? [random.pick(VALUES), random.pick(VALUES)] : [];
      return { key: random.pick([...KEYS, 'unused']), operator, values };
    });
    const expected = namespaces.filter(({ labels }) => matches(selector, labels));
    const { pool, exceptions } = select(selector);
    assert.equal(
      ids(pool.filter(({ labels }) => matches(exceptions, labels))),
      ids(expected),
      JSON.stringify(selector),
    );
  }
});

test('reads only the namespaces that the narrowest requirement leaves', () => {
  let reads = 0;
  const namespaces = Array.from({ length: 1000 }, (_, id) => ({
    get labels() {
      reads++;
      return { env: 'prod', team: `t${id}` };
    },
  }));
  const select = indexNamespaces(namespaces);
  const is = (key, value) => ({ key, operator: 'In', values: [value] });
  for (let id = 0; id < 1000; id++) {
    assert.is(select([is('env', 'prod'), is('team', `t${id}`)]).pool[0], namespaces[id]);
  }
  assert.is(reads, 2000);
});

test('selectors that each leave out a few namespaces share one list', () => {
  const select = indexNamespaces(
    Array.from({ length: 1000 }, (_, id) => ({ labels: { env: 'prod', team: `t${id}` } })),
  );
  const allBut = (team) => [
    { key: 'env', operator: 'Exists', values: [] },
    { key: 'team', operator: 'NotIn', values: [team] },
  ];
  assert.is(select(allBut('t1')).pool, select(allBut('t2')).pool);
});

test.run();
