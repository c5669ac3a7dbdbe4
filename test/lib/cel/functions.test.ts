// The functions that Kubernetes has too. Each line is true, here and in a real API server.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CelFault, compileCel } from '../../../lib/cel';
import { API_SERVER, withApiServer } from '../../support/api-server';
import { PROBE, probeCrd, PROBES_PATH } from '../../support/probe';
import { testWith } from '../../support/programs';

const TRUTHS = String.raw`
'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a,'.split(',') == ['a', ''] && ''.split(',') == ['']
'a😀'.split('') == ['a', '😀'] && 'a,b'.split(',', 0) == [] && 'abc'.split('', 2) == ['a', 'bc']
'😀ab'.substring(1, 2) == 'a' && '😀ab'.indexOf('b') == 2 && '😀ab'.charAt(0) == '😀' && size('😀') == 1
'ab'.replace('', '-') == '-a-b-' && 'ab'.replace('', '-', 2) == '-a-b' && 'aaa'.replace('a', '$&', 2) == '$&$&a'
'aa'.replace('a', 'b', -1) == 'bb' && 'aa'.replace('a', 'b', 0) == 'aa'
'\uFFFD' < '😀' && 'Éa'.lowerAscii() == 'Éa' && ' \u00a0a\n'.trim() == 'a'
string(2.0) == '2' && string(100000.0) == '100000' && string(1000000.0) == '1e+06' && string(0.00001) == '1e-05'
string(1234567.0) == '1.234567e+06' && string(0.0001) == '0.0001' && string(-1e100) == '-1e+100'
7 / 2 == 3 && -7 % 2 == -1 && int(-1.9) == -1 && int('+12') == 12 && double('1e3') == 1000.0
'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1b22'.findAll('[0-9]+', 1) == ['1'] && 'ab'.find('[0-9]') == ''
'baac'.findAll('a*') == ['', 'aa', ''] && 'aaa'.find('a+?') == 'a' && 'ab'.find('a|ab') == 'a'
[1, 1, 2].isSorted() && ![2, 1].isSorted()
[1, 2].sum() == 3 && [1.5, 2.0].sum() == 3.5 && [2, 1, 3].min() == 1 && [1, 3].max() == 3
[1, 2, 1].indexOf(1) == 0 && [1, 2, 1].lastIndexOf(1) == 2 && [1].indexOf(2) == -1
[1, 2].first().value() == 1 && [1, 2].last() == optional.of(2) && optional.unwrap([optional.of(1), optional.none()]) == [1]
{'a': {'b': 1}}.?x.b.orValue(5) == 5 && [?optional.none(), ?optional.of(1)] == [1]
quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1000m') == quantity('1') && quantity('1').compareTo(quantity('2')) == -1
quantity('1k').add(5).sub(quantity('2')).asInteger() == 1003 && !quantity('1.5').isInteger() && sign(quantity('-1m')) == -1
quantity('250m').asApproximateFloat() == 0.25 && isQuantity('1e3') && !isQuantity('1GB')
url('https://u@Example.com:443/a b/../c?x=1&x=2&y').getHost() == 'Example.com:443'
url('https://example.com:443/a b/../c').getEscapedPath() == '/a%20b/../c' && url('https://example.com:443').getPort() == '443'
url('https://[::1]:80/').getHostname() == '::1' && url('/path').getScheme() == '' && url('HTTP://a').getPort() == ''
url('https://a/?x=1&x=2+3&y').getQuery() == {'x': ['1', '2 3'], 'y': ['']}
!isURL('example.com') && !isURL('../a') && !isURL('https://a b/') && !isURL('https://a:b/') && isURL('mailto:a@example.com')
isURL('*') && isURL('//a^') && isURL('a:%') && !isURL('http://%41/') && !isURL('http://{@a') && !isURL('http://a#b')
url('//a/b').getHost() == 'a' && url('///a').getEscapedPath() == '///a' && url('http://%C3%A9/').getHost() == 'é'
url('/(%2F').getEscapedPath() == '/(%2F' && url('/(%2F é').getEscapedPath() == '/%28/%20%C3%A9'
url('/??a&b;c&d=%zz#e').getQuery() == {'?a': ['']} && format.uri().validate('a b').hasValue()
quantity('1.5k').isInteger() && !quantity('1000m').isInteger() && !quantity('1.0').isInteger() && !quantity('1.5Gi').isInteger()
quantity('99Ti').isInteger() && !quantity('100Ti').isInteger() && !quantity('500m').add(quantity('500m')).isInteger()
!isSemver('1-a', true) && !isSemver('v1.2+a', true) && isSemver('v01.2.3-a', true)
ip('10.0.0.1').family() == 4 && ip('::1').isLoopback() && ip('0.0.0.0').isUnspecified() && ip('10.0.0.1').isGlobalUnicast()
ip('fe80::1').isLinkLocalUnicast() && ip('ff02::1').isLinkLocalMulticast() && ip('224.0.0.1').isLinkLocalMulticast()
!ip('255.255.255.255').isGlobalUnicast() && !ip('::').isGlobalUnicast() && !ip('ff05::1').isLinkLocalMulticast()
!isIP('01.2.3.4') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && !isIP('1:2:3:4:5:6:7::8') && isIP('64:ff9b::192.0.2.1')
string(ip('2001:DB8:0:0:1:0:0:1')) == '2001:db8::1:0:0:1' && string(ip('1:0:0:0:0:0:0:0')) == '1::' && string(ip('::')) == '::'
ip.isCanonical('2001:db8:0:1:1:1:1:1') && !ip.isCanonical('2001:db8::0:1')
cidr('10.0.0.0/8').containsIP('10.1.2.3') && !cidr('10.0.0.0/8').containsIP(ip('::1')) && !isCIDR('10.0.0.0/33')
cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('10.0.0.0/16').containsCIDR(cidr('10.0.0.0/8'))
string(cidr('10.1.2.3/16').masked()) == '10.1.0.0/16' && cidr('10.1.2.3/16').ip() == ip('10.1.2.3') && cidr('::/64').prefixLength() == 64
semver('1.2.3').major() == 1 && semver('1.2.3').minor() == 2 && semver('1.2.3').patch() == 3 && !isSemver('v1.2.3') && !isSemver('1.2')
semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && semver('1.0.0').isGreaterThan(semver('1.0.0-rc.1'))
semver('1.0.0-1').isLessThan(semver('1.0.0-a')) && semver('1.0.0-a').isLessThan(semver('1.0.0-a.1')) && !isSemver('1.0.0-01')
semver('1.0.0+a') == semver('1.0.0+b') && semver('v1.02', true) == semver('1.2.0')
duration('1.5h') == duration('90m') && string(duration('1m30.5s')) == '90.5s' && duration('-1µs') < duration('0')
timestamp('2024-03-31T01:30:00Z').getHours('Europe/Paris') == 3 && timestamp('2024-12-31T23:00:00Z').getDayOfYear() == 365
string(timestamp('2024-01-01T00:00:00.250Z') + duration('1s')) == '2024-01-01T00:00:01.25Z' && int(timestamp('1969-12-31T23:59:59.5Z')) == -1
sets.contains([1, 2], [2, 2]) && sets.equivalent([1, 2], [2, 1, 1]) && !sets.intersects([1], [2])
!format.dns1123Label().validate('a-b').hasValue() && format.dns1123Label().validate('a.b').hasValue()
!format.dns1123LabelPrefix().validate('a-').hasValue() && format.date().validate('2023-02-30').hasValue()
format.named('uuid').value().validate('1').hasValue() && !format.named('other').hasValue()
`
  .trim()
  .split('\n');

test('each line is true', () => {
  const results = TRUTHS.map((source) => {
    const program = compileCel(source, { dialect: 'kubernetes', variables: [] });
    return [source, program instanceof CelFault ? program : program.evaluate(new Map())];
  });
  assert.equal(results.filter(([, result]) => result !== true).map(String), []);
});

testWith(API_SERVER, 'the API server agrees, and fails only the line that is false', () =>
  withApiServer(async (server) => {
    const rules = [...TRUTHS, '1 > 2'].map((rule) => ({ rule }));
    server.installCrds(probeCrd({ type: 'object', 'x-kubernetes-validations': rules }));
    const { body } = await server.call('POST', PROBES_PATH, PROBE);
    assert.equal(
      body.details.causes.map(({ message }) => message.replace(/.*failed rule: /, '')),
      ['1 > 2'],
    );
  }),
);

test.run();
