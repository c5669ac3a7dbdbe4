import { type Json, own, showValue } from '../json';
import { isCidr, ipFamily } from '../kubernetes/addresses';
import { parseQuantity } from '../kubernetes/quantity';

const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/i;
const DURATION = /^[+-]?0$|\d\.?\s*(ns|us|µs|ms|[smhdw]\b|[smhdw]\d|hr|wk|nano|micro|milli|sec|min|hour|day|week)/i;
/** Most quantities look like this, and need no arithmetic to be believed. */
const USUAL_QUANTITY = /^\d{1,18}(m|[KMGT]i)?$/;

const matching =
  (pattern: RegExp) =>
  (text: string): boolean =>
    pattern.test(text);
const uuid = (version: string): RegExp =>
  new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?[\\da-f]{4}-?[\\da-f]{12}$`, 'i');

/** What each format of a string is called in a message, and its test. Like the server, we ignore any other format. */
const TEXT_FORMATS: Readonly<Record<string, readonly [string, (text: string) => boolean]>> = {
  byte: ['base64 text', isBase64],
  cidr: ['a CIDR range, such as 10.0.0.0/16', isCidr],
  date: ['a date, such as 2030-01-31', isDate],
  datetime: [
    'a time, such as 2030-01-31T12:00:00Z',
    (text) => isDate(text.slice(0, 10)) && /t/i.test(text.charAt(10)) && TIME.test(text.slice(11)),
  ],
  duration: ['a duration, such as 1h30m', matching(DURATION)],
  email: ['an email address', matching(/.@./)],
  hexcolor: ['a colour, such as #00ff00', matching(/^#?([\da-f]{3}){1,2}$/i)],
  hostname: ['a host name', (text) => text.length <= 255 && text.split('.').every(isHostLabel)],
  ipv4: ['an IPv4 address', (text) => ipFamily(text) !== undefined && text.includes('.')],
  ipv6: ['an IPv6 address', (text) => ipFamily(text) === 'IPv6'],
  mac: ['a MAC address', matching(/^[\da-f]{2}([:-][\da-f]{2}){5,19}$|^[\da-f]{4}(\.[\da-f]{4}){2,9}$/i)],
  quantity: [
    'a quantity, such as 500m, 2 or 4Gi',
    (text) => USUAL_QUANTITY.test(text) || parseQuantity(text.trim()) !== undefined,
  ],
  uri: ['a URI', matching(/^(\/|[a-z][a-z\d+.-]*:|\*$)/i)],
  uuid: ['a UUID', (text) => uuid('[\\da-f]').test(text)],
  uuid3: ['a version 3 UUID', (text) => uuid('3').test(text)],
  uuid4: ['a version 4 UUID', (text) => uuid('4').test(text)],
  uuid5: ['a version 5 UUID', (text) => uuid('5').test(text)],
};

export function isTextFormat(format: string | undefined): boolean {
  return format !== undefined && Object.hasOwn(TEXT_FORMATS, format.replaceAll('-', ''));
}

/** The check for a `format`, if it has one. A message never shows base64 text, which is often a secret. */
export function formatFault(format: string): ((value: Json) => string | undefined) | undefined {
  const [noun, holds] = own(TEXT_FORMATS, format.replaceAll('-', '')) ?? [];
  if (!noun || !holds) return undefined;
  return (value) => {
    if (typeof value !== 'string' || holds(value)) return undefined;
    return format === 'byte' ? `This must be ${noun}; encode it.` : `${showValue(value)} is not ${noun}.`;
  };
}

export function overflowFault(value: Json, format: string | undefined): string | undefined {
  if ((typeof value !== 'number' && typeof value !== 'bigint') || (format !== 'int32' && format !== 'int64')) {
    return undefined;
  }
  const bits = format === 'int32' ? 32 : 64;
  return value < -(2 ** (bits - 1)) || value >= 2 ** (bits - 1)
    ? `${value} does not fit in an integer of ${bits} bits.`
    : undefined;
}

/** The pattern is no constant, since every run would then spend half a millisecond on its classes. */
function isHostLabel(text: string): boolean {
  return /^[\p{L}\p{S}\d]([\p{L}\p{S}\d-]{0,61}[\p{L}\p{S}\d])?$/u.test(text);
}

function isBase64(text: string): boolean {
  const compact = text.replace(/[\r\n]/g, '');
  return compact.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(compact);
}

function isDate(text: string): boolean {
  const [, year, month, day] = DATE.exec(text) ?? [];
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
}
