import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { cidrHolds, ipFamily, isCidr } from '../../../lib/kubernetes/addresses';

test('tells the family of an address', () => {
  for (const text of ['192.0.2.1', '010.0.0.1']) assert.is(ipFamily(text), 'IPv4', text);
  for (const text of ['::', '2001:db8::1', '1:2:3:4:5:6:7:8', '::ffff:192.0.2.1']) {
    assert.is(ipFamily(text), 'IPv6', text);
  }
  for (const text of ['', '1.2.3', '1.2.3.4.', '256.0.0.1', '1::2::3', '1:2:3:4:5:6:7', '::g']) {
    assert.is(ipFamily(text), undefined, text);
  }
});

test('reads ranges', () => {
  assert.equal(['10.0.0.0/8', '::/128', '10.0.0.0/33', '10.0.0.0'].map(isCidr), [true, true, false, false]);
  const inners = ['10.1.0.0/16', '10.0.0.0/8', '11.0.0.0/16', 'a00::/16', 'text'];
  assert.equal(
    inners.map((inner) => cidrHolds('10.0.0.0/8', inner)),
    [true, false, false, false, undefined],
  );
});

test.run();
