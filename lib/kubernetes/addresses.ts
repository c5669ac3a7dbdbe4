const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)(?:\.(?!$)|$)){4}$/;
const IPV4_BITS = 32;
const IPV6_GROUP = /^[\da-f]{1,4}$/i;
const IPV6_GROUPS = 8;

/** An address as binary digits: 32 or 128 of them. Leading zeros pass, as they do in the API server. */
export function bitsOf(text: string): string | undefined {
  if (IPV4.test(text)) return binary(text.split('.').map(Number), 8);
  const tail = text.slice(text.lastIndexOf(':') + 1);
  if (!IPV4.test(tail)) return bitsOfGroups(text);
  const start = bitsOfGroups(`${text.slice(0, -tail.length)}0:0`);
  return start && start.slice(0, -IPV4_BITS) + binary(tail.split('.').map(Number), 8);
}

function binary(numbers: readonly number[], width: number): string {
  return numbers.map((number) => number.toString(2).padStart(width, '0')).join('');
}

function bitsOfGroups(text: string): string | undefined {
  const [head = [], rest, extra] = text.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const missing = IPV6_GROUPS - head.length - (rest?.length ?? 0);
  if (extra || (rest ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array<string>(missing).fill('0'), ...(rest ?? [])];
  if (!groups.every((group) => IPV6_GROUP.test(group))) return undefined;
  return binary(
    groups.map((group) => parseInt(group, 16)),
    16,
  );
}

/** The family of an IP address, or nothing for other text. */
export function ipFamily(text: string): 'IPv4' | 'IPv6' | undefined {
  if (IPV4.test(text)) return 'IPv4';
  return bitsOf(text) === undefined ? undefined : 'IPv6';
}

function parseCidr(text: string): { readonly prefix: string; readonly width: number } | undefined {
  const [, address = '', length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const bits = bitsOf(address);
  return bits && Number(length) <= bits.length
    ? { prefix: bits.slice(0, Number(length)), width: bits.length }
    : undefined;
}

export function isCidr(text: string): boolean {
  return parseCidr(text) !== undefined;
}

/** Whether `inner` is a smaller range inside `outer`. Undefined if either is malformed. */
export function cidrHolds(outer: string, inner: string): boolean | undefined {
  const large = parseCidr(outer);
  const small = parseCidr(inner);
  if (!large || !small) return undefined;
  return large.width === small.width && small.prefix !== large.prefix && small.prefix.startsWith(large.prefix);
}
