import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cyclesAmong, dependencyOrder } from '../../lib/graph';

const orderOf = (needs) => dependencyOrder(Object.keys(needs), (name) => [...needs[name]]);

test('the earliest vertex that is ready goes first, with its longest chain', () => {
  const { depths, cycles } = orderOf({ a: 'ce', b: 'c', c: '', d: '', e: 'b', f: '' });
  assert.equal([...depths].join(' '), 'c,0 b,1 d,0 e,2 a,3 f,0');
  assert.equal(cycles, []);
});

test('what is on or behind a cycle is left out, and each cycle is found once', () => {
  const { depths, cycles } = orderOf({ a: 'b', b: 'ec', c: 'b', d: 'd', e: '' });
  assert.equal([...depths.keys()], ['e']);
  assert.equal(cycles, [['b', 'c'], ['d']]);
});

test('a very long chain needs no stack', () => {
  const chain = Array.from({ length: 200_000 }, (_, index) => index);
  assert.is(dependencyOrder(chain, (index) => (index === 0 ? [] : [index - 1])).depths.get(199_999), 199_999);
  assert.is(cyclesAmong(chain, (index) => (index + 1) % chain.length)[0].length, chain.length);
});

test.run();
