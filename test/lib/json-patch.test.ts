import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyJsonPatch, JsonPatchError } from '../../lib/json-patch';

const BIG = 9007199254740993n;
const document = () => ({ list: [1, 2], map: { 'a/b~': BIG } });

const RESULTS = [
  [{ op: 'add', path: '/list/-', value: 3 }, { list: [1, 2, 3] }],
  [{ op: 'add', path: '/list/0', value: null }, { list: [null, 1, 2] }],
  [{ op: 'replace', path: '/list/1', value: BIG }, { list: [1, BIG] }],
  [{ op: 'remove', path: '/map/a~1b~0' }, { map: {} }],
  [{ op: 'move', from: '/list/0', path: '/list/1' }, { list: [2, 1] }],
  [{ op: 'copy', from: '/map', path: '/other' }, { other: { 'a/b~': BIG } }],
  [{ op: 'test', path: '/map', value: { 'a/b~': BIG } }, {}],
  [
    { op: 'replace', path: '', value: { list: [], map: {} } },
    { list: [], map: {} },
  ],
];

for (const [operation, changes] of RESULTS) {
  test(`${operation.op} at "${operation.path}"`, () => {
    const before = document();
    assert.equal(applyJsonPatch(before, [operation]), { ...document(), ...changes });
    assert.equal(before, document());
  });
}

const FAULTS = [
  [{ op: 'replace', path: '/gone', value: 1 }, 'There is nothing at /gone.'],
  [{ op: 'remove', path: '/list/2' }, 'nothing at /list/2'],
  [{ op: 'remove', path: '/list/length' }, 'nothing at /list/length'],
  [{ op: 'add', path: '/list/3', value: 1 }, 'the list has no such index'],
  [{ op: 'add', path: '/list/01', value: 1 }, 'the list has no such index'],
  [{ op: 'add', path: '/gone/a', value: 1 }, 'its parent does not exist'],
  [{ op: 'add', path: '/__proto__/polluted', value: 1 }, 'its parent does not exist'],
  [{ op: 'copy', from: '/constructor', path: '/a' }, 'nothing at /constructor'],
  [{ op: 'move', from: '/map', path: '/map/a' }, 'into itself'],
  [{ op: 'test', path: '/list/0', value: '1' }, 'it is 1, not "1"'],
  [{ op: 'add', path: '/a' }, 'needs a value'],
  [{ op: 'add', path: 'a', value: 1 }, 'must be a JSON pointer'],
  [{ op: '_get', path: '/list' }, 'The op for /list must be add'],
  [{ op: 'remove', path: '/list', valeu: 1 }, 'Did you mean "value"?'],
  [null, 'must be a map'],
];

for (const [operation, words] of FAULTS) {
  test(`refuses: ${words} (${operation?.path})`, () => {
    const patch = [{ op: 'test', path: '/list/0', value: 1 }, operation];
    assert.throws(
      () => applyJsonPatch(document(), patch),
      (error) => error instanceof JsonPatchError && error.index === 1 && error.message.includes(words),
    );
  });
}

test('__proto__ is an ordinary key', () => {
  const patched = applyJsonPatch({}, [{ op: 'add', path: '/__proto__', value: { a: 1 } }]);
  assert.is(JSON.stringify(patched), '{"__proto__":{"a":1}}');
  assert.is(Object.getPrototypeOf(patched), Object.prototype);
});

test('a part that is shared changes in one place only', () => {
  const shared = [];
  assert.equal(applyJsonPatch({ a: shared, b: shared }, [{ op: 'add', path: '/a/-', value: 1 }]), { a: [1], b: [] });
});

test.run();
