import { bitsOf } from '../../kubernetes/addresses';
import { fail } from '../runtime/fault';
import { Atom } from '../runtime/values';
import { costly, instanceOf, overload, type Overload, parses, STRING } from './overload';

class Address extends Atom {
  readonly type = 'net.IP';
  /** The canonical text. */
  readonly value: string;
  constructor(
    readonly bits: bigint,
    readonly width: 32 | 128,
  ) {
    super();
    this.value = width === 32 ? groups(bits, 4, 8).join('.') : formatV6(bits);
  }
}

class Network extends Atom {
  readonly type = 'net.CIDR';
  readonly value: string;
  constructor(
    readonly address: Address,
    readonly prefix: number,
  ) {
    super();
    this.value = `${address.value}/${prefix}`;
  }
}

const SMALL_NUMBER = /^(?:0|[1-9]\d{0,2})$/;
const LEADING_ZERO = /(?:^|:)0\d+\.|\.0\d/;
const MAPPED_INTO_V6 = /^0{80}1{16}/;
const LONGEST_ADDRESS = 45;

export function networkFunctions(): Overload[] {
  const IP = instanceOf(Address);
  const CIDR = instanceOf(Network);
  const within = (...ranges: string[]): ((address: Address) => boolean) => {
    return (address) => ranges.some((range) => holds(parseNetwork(range), address));
  };
  const isSpecial = within(
    '0.0.0.0/32',
    '255.255.255.255/32',
    '127.0.0.0/8',
    '224.0.0.0/4',
    '169.254.0.0/16',
    '::/127',
    'ff00::/8',
    'fe80::/10',
  );
  const covers = (outer: Network, inner: Network): boolean =>
    outer.prefix <= inner.prefix && holds(outer, inner.address);
  return [
    overload('ip', [STRING], parseAddress),
    overload('isIP', [STRING], (text, budget) => parses(() => parseAddress(text), budget)),
    overload('ip.isCanonical', [STRING], (text) => parseAddress(text).value === text),
    overload('string', [IP], ({ value }) => value),
    overload('.family', [IP], ({ width }) => (width === 32 ? 4n : 6n)),
    overload('.isUnspecified', [IP], ({ bits }) => bits === 0n),
    overload('.isLoopback', [IP], within('127.0.0.0/8', '::1/128')),
    overload('.isLinkLocalUnicast', [IP], within('169.254.0.0/16', 'fe80::/10')),
    overload('.isLinkLocalMulticast', [IP], ({ bits, width }) =>
      width === 32 ? bits >> 8n === 0xe00000n : ((bits >> 112n) & 0xff0fn) === 0xff02n,
    ),
    costly(
      1000,
      overload('.isGlobalUnicast', [IP], (address) => !isSpecial(address)),
    ),
    overload('cidr', [STRING], parseNetwork),
    overload('isCIDR', [STRING], (text, budget) => parses(() => parseNetwork(text), budget)),
    overload('string', [CIDR], ({ value }) => value),
    overload('.containsIP', [CIDR, IP], holds),
    overload('.containsIP', [CIDR, STRING], (network, text) => holds(network, parseAddress(text))),
    overload('.containsCIDR', [CIDR, CIDR], covers),
    overload('.containsCIDR', [CIDR, STRING], (network, text) => covers(network, parseNetwork(text))),
    overload('.ip', [CIDR], ({ address }) => address),
    overload(
      '.masked',
      [CIDR],
      ({ address, prefix }) => new Network(new Address(masked(address, prefix), address.width), prefix),
    ),
    overload('.prefixLength', [CIDR], ({ prefix }) => BigInt(prefix)),
  ].map((each) => costly(200, each));
}

function masked({ bits, width }: Address, prefix: number): bigint {
  return (bits >> BigInt(width - prefix)) << BigInt(width - prefix);
}

function holds({ address, prefix }: Network, other: Address): boolean {
  return address.width === other.width && masked(address, prefix) === masked(other, prefix);
}

function parseNetwork(text: string): Network {
  const [written = '', prefix = '', extra] = text.split('/', 3);
  const address = parseAddress(written);
  if (extra !== undefined || !SMALL_NUMBER.test(prefix) || Number(prefix) > address.width) {
    fail(`"${text}" is not a CIDR`);
  }
  return new Network(address, Number(prefix));
}

/** Kubernetes refuses zones, leading zeros and IPv4 addresses mapped into IPv6. */
function parseAddress(text: string): Address {
  const bits = text.length > LONGEST_ADDRESS || LEADING_ZERO.test(text) ? undefined : bitsOf(text);
  if (bits === undefined || MAPPED_INTO_V6.test(bits)) fail(`"${text}" is not an IP address`);
  return new Address(BigInt(`0b${bits}`), bits.length === 32 ? 32 : 128);
}

function groups(bits: bigint, count: number, width: number): bigint[] {
  return Array.from({ length: count }, (_, i) => BigInt.asUintN(width, bits >> BigInt(width * (count - 1 - i))));
}

/** The first longest run of two or more zero groups becomes "::". */
function formatV6(bits: bigint): string {
  const inHex = groups(bits, 8, 16).map((group) => group.toString(16));
  const text = `:${inHex.join(':')}:`;
  const [longest] = (text.match(/:0(?::0)+:/g) ?? []).toSorted((a, b) => b.length - a.length);
  return (longest ? text.replace(longest, '::') : text).replace(/^:(?!:)|(?<!:):$/g, '');
}
