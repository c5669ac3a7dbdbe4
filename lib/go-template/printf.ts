import { fixedPoint, MOST_DECIMALS } from '../go-format';
import type { Json } from '../json';
import { checkLength } from './limits';
import { quote } from './literals';
import { TemplateError } from './syntax';
import { isNumber, shown, textOf } from './values';

const DIRECTIVE = /%([-+0]*)(\d*)(?:\.(\d*))?([^]?)/g;
const RADIXES: Readonly<Record<string, number>> = { d: 10, x: 16, X: 16, o: 8, b: 2 };
const DEFAULT_DECIMALS = 6;

/** Go's Sprintf for scalars. Where Go would print a complaint such as `%!d(string=a)`, this fails. */
export function printf(format: string, args: readonly Json[]): string {
  let used = 0;
  let length = 0;
  const text = format.replace(DIRECTIVE, (directive, ...parts: (string | undefined)[]) => {
    const [flags = '', width, precision, verb = ''] = parts;
    if (verb === '%') return '%';
    const value = args[used++];
    if (value === undefined) throw new TemplateError(`printf has no argument for ${directive}`);
    if (verb === 'q' && flags.includes('+')) throw new TemplateError(`printf does not support ${directive}`);
    const body = formatted(value, verb, precision === undefined ? undefined : Number(precision));
    if (body === undefined) throw new TemplateError(`printf cannot format ${shown(value)} with ${directive}`);
    checkLength((length += Math.max(body.length, Number(width))));
    const signed = isNumber(value) && verb !== 'v' && flags.includes('+') && !body.startsWith('-');
    return padded(signed ? `+${body}` : body, Number(width), flags, isNumber(value));
  });
  if (used < args.length) throw new TemplateError('printf has more arguments than its format uses');
  return text;
}

function formatted(value: Json, verb: string, precision: number | undefined): string | undefined {
  if (typeof value === 'string') {
    const cut = precision === undefined ? value : Array.from(value).slice(0, precision).join('');
    return verb === 'q' ? quote(cut) : verb === 's' || verb === 'v' ? cut : undefined;
  }
  if (verb === 'f') {
    const decimals = precision ?? DEFAULT_DECIMALS;
    return isNumber(value) && decimals <= MOST_DECIMALS ? fixedPoint(Number(value), decimals) : undefined;
  }
  if (precision !== undefined) return undefined;
  return verb === 'v' || (verb === 't' && typeof value === 'boolean') ? textOf(value) : inRadix(value, verb);
}

function inRadix(value: Json, verb: string): string | undefined {
  const radix = RADIXES[verb];
  if (radix === undefined || !isNumber(value) || !Number.isInteger(Number(value))) return undefined;
  const digits = BigInt(value).toString(radix);
  return verb === 'X' ? digits.toUpperCase() : digits;
}

function padded(text: string, width: number, flags: string, isNumeric: boolean): string {
  const missing = width === 0 ? 0 : Math.max(0, width - Array.from(text).length);
  if (flags.includes('-')) return text + ' '.repeat(missing);
  if (!flags.includes('0')) return ' '.repeat(missing) + text;
  const sign = isNumeric && /^[+-]/.test(text) ? 1 : 0;
  return text.slice(0, sign) + '0'.repeat(missing) + text.slice(sign);
}
