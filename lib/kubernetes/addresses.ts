const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)(?:\.(?!$)|$)){4}$/;
const IPV6_GROUP = /^[\da-f]{1,4}$/i;
const IPV6_GROUPS = 8;

/** The family of an IP address, or nothing for other text. Leading zeros pass, as they do in the API server. */
export function ipFamily(text: string): 'IPv4' | 'IPv6' | undefined {
  if (IPV4.test(text)) return 'IPv4';
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const halves = (IPV4.test(tail) ? `${text.slice(0, -tail.length)}0:0` : text).split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  const fits = halves.length === 1 ? groups.length === IPV6_GROUPS : halves.length === 2 && groups.length < IPV6_GROUPS;
  return fits && groups.every((group) => IPV6_GROUP.test(group)) ? 'IPv6' : undefined;
}

export function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const family = ipFamily(address);
  return family !== undefined && Number(bits) <= (family === 'IPv4' ? 32 : 128);
}
