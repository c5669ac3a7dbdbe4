import { exponential, fixedPoint, MOST_DECIMALS } from '../../go-format';
import { compareText, plural } from '../../text';
import type { Budget } from '../runtime/budget';
import { fail } from '../runtime/fault';
import { Duration, durationInSeconds, formatTimestamp, Timestamp } from '../runtime/time';
import { type CelList, CelType, type CelValue, typeName, Uint } from '../runtime/values';
import { BOOL, BYTES, DOUBLE, INT, LIST, MAP, overload, type Overload, STRING } from './overload';

const CLAUSE = /%(?:\.(\d+))?([^]?)/g;
const STEPS_PER_VALUE = 30;

export function formatFunctions(): Overload[] {
  return [overload('.format', [STRING, LIST], format)];
}

function format(template: string, args: CelList, budget: Budget): string {
  let used = 0;
  const text = template.replace(CLAUSE, (clause, digits: string | undefined, verb: string) => {
    budget.spend(STEPS_PER_VALUE);
    if (clause === '%%') return '%';
    const value = args[used++];
    const precision = Number(digits ?? 6);
    if (value === undefined) fail(`format() has no argument for ${clause}`);
    if (precision > MOST_DECIMALS) fail(`the precision in ${clause} is over the limit of ${MOST_DECIMALS}`);
    const piece = verb === 's' ? asText(value, budget) : formatValue(value, verb, precision);
    if (piece === undefined) fail(`format() cannot write a value of type ${typeName(value)} with ${clause}`);
    budget.allocateText(piece.length);
    return piece;
  });
  return used < args.length ? fail(`format() has ${args.length} arguments for ${plural(used, 'clause')}`) : text;
}

function formatValue(value: CelValue, verb: string, precision: number): string | undefined {
  const whole = value instanceof Uint ? value.value : INT(value) ? value : undefined;
  switch (verb) {
    case 'd':
      return DOUBLE(value) ? plainDouble(value) : whole?.toString();
    case 'f':
    case 'e':
      return formatDouble(DOUBLE(value) ? value : whole, verb, precision);
    case 'b':
      return BOOL(value) ? String(Number(value)) : whole?.toString(2);
    case 'o':
      return whole?.toString(8);
    case 'x':
      return STRING(value) || BYTES(value) ? Buffer.from(value).toString('hex') : whole?.toString(16);
    case 'X':
      return formatValue(value, 'x', precision)?.toUpperCase();
    default:
      return fail(`format() does not know the clause %${verb}`);
  }
}

function formatDouble(number: number | bigint | undefined, verb: 'e' | 'f', precision: number): string | undefined {
  if (number === undefined) return undefined;
  const value = Number(number);
  if (!Number.isFinite(value)) return String(value);
  return verb === 'e' ? exponential(value, precision) : fixedPoint(value, precision);
}

/** The shortest digits, with no exponent. */
function plainDouble(value: number): string {
  const [, sign, first = '', rest = '', power] = /^(-?)(\d)\.?(\d*)e(.+)$/.exec(String(value)) ?? [];
  if (sign === undefined) return String(value);
  const places = Number(power);
  return places < 0 ? `${sign}0.${'0'.repeat(-places - 1)}${first}${rest}` : sign + first + rest.padEnd(places, '0');
}

function asText(value: CelValue, budget: Budget): string {
  budget.spend(STEPS_PER_VALUE);
  if (LIST(value)) return `[${value.map((element) => asText(element, budget)).join(', ')}]`;
  if (MAP(value)) {
    const entries = value.keys().map((key) => [asText(key, budget), asText(value.read(key), budget)] as const);
    const sorted = entries.sort(([a], [b]) => compareText(a, b));
    return `{${sorted.map((entry) => entry.join(': ')).join(', ')}}`;
  }
  const text = scalarAsText(value);
  budget.allocateText(text.length);
  return text;
}

function scalarAsText(value: CelValue): string {
  if (DOUBLE(value)) return plainDouble(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (BYTES(value)) return Buffer.from(value).toString();
  if (value instanceof Uint || value instanceof CelType) return String(value.value);
  if (value instanceof Duration) return durationInSeconds(value);
  return value instanceof Timestamp
    ? formatTimestamp(value)
    : fail(`format() cannot write a value of type ${typeName(value)}`);
}
