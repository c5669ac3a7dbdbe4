import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as names from '../../../lib/kubernetes/names';

const long = (length) => 'a'.repeat(length);

for (const [check, valid, invalid] of [
  ['dnsLabelFault', ['a', '0', 'a-b', long(63)], ['', 'A', '-a', 'a-', 'a.b', 'a_b', 'a\n', long(64)]],
  ['dns1035LabelFault', ['a', 'a-0'], ['', '0a', 'a.b', long(64)]],
  ['dnsSubdomainFault', ['a.b', '0.a-b', long(253)], ['', '.a', 'a.', 'a..b', 'a.-b', 'A.b', long(254)]],
  ['labelValueFault', ['', 'A', 'a_b.C-d', long(63)], ['_a', 'a_', 'a b', 'a/b', 'é', long(64)]],
  [
    'qualifiedNameFault',
    ['a', 'A_b', 'example.com/A', `${long(253)}/${long(63)}`],
    ['', '/a', 'a/', 'a/b/c', 'Example.com/a', `${long(254)}/a`, `a/${long(64)}`],
  ],
]) {
  test(`${check} accepts`, () => assert.equal(valid.filter(names[check]), []));
  test(`${check} refuses`, () => assert.equal(invalid.filter(names[check]), invalid));
}

test('an extended resource has a domain outside kubernetes.io', () => {
  const others = [
    'cpu',
    'hugepages-2Mi',
    'kubernetes.io/a',
    'x.kubernetes.io/a',
    'requests.a.com/b',
    'A.com/b',
    'a/b/c',
  ];
  assert.equal(['nvidia.com/gpu', ...others].filter(names.isExtendedResource), ['nvidia.com/gpu']);
});

test.run();
