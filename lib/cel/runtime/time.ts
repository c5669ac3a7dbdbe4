import { fail } from './fault';
import { Atom } from './values';

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;

const YEAR_1 = -62_135_596_800n * SECOND;
const YEAR_10000 = 253_402_300_800n * SECOND;
const UNITS: Readonly<Record<string, bigint>> = { ns: 1n, us: 1000n, ms: MILLISECOND, s: SECOND, m: MINUTE, h: HOUR };
const DURATION_PART = /(\d{0,30})(?:\.(\d{0,30}))?(ns|[uµμ]s|ms|s|m|h)/gy;
const RFC_3339 = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/;

/** In nanoseconds. */
export class Duration extends Atom {
  readonly type = 'google.protobuf.Duration';
  constructor(readonly value: bigint) {
    super();
    if (BigInt.asIntN(64, value) !== value) fail('the duration is out of range');
  }
}

/** In nanoseconds since 1970. */
export class Timestamp extends Atom {
  readonly type = 'google.protobuf.Timestamp';
  constructor(readonly value: bigint) {
    super();
    if (value < YEAR_1 || value >= YEAR_10000) fail('the timestamp is out of range');
  }

  /** Whole units since 1970, rounded down. */
  count(unit: bigint): bigint {
    return (this.value - YEAR_1) / unit + YEAR_1 / unit;
  }
}

export function parseDuration(text: string): Duration {
  const unsigned = text.replace(/^[+-]/, '');
  let total = 0n;
  let read = 0;
  for (const [part, whole = '', fraction = '', unit = ''] of unsigned.matchAll(DURATION_PART)) {
    if (whole + fraction === '') break;
    total += (BigInt(whole + fraction) * (UNITS[unit] ?? 1000n)) / 10n ** BigInt(fraction.length);
    read += part.length;
  }
  if (unsigned !== '0' && (read === 0 || read < unsigned.length)) fail(`"${text}" is not a duration such as 1m30s`);
  return new Duration(text.startsWith('-') ? -total : total);
}

export function parseTimestamp(text: string): Timestamp {
  const [, clock = '', fraction = '', zone = ''] = RFC_3339.exec(text) ?? [];
  const milliseconds = Date.parse(clock + zone);
  // Date takes February 30 for a day in March.
  if (Number.isNaN(milliseconds) || !new Date(`${clock}Z`).toISOString().startsWith(clock)) {
    fail(`"${text}" is not a timestamp such as 2025-01-31T12:00:00Z`);
  }
  return new Timestamp(BigInt(milliseconds) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')));
}

function decimal(amount: bigint, unit: bigint): string {
  const fraction = String(unit + (amount % unit)).replace(/^1|0+$/g, '');
  return `${amount / unit}${fraction && '.'}${fraction}`;
}

/** As CEL's `string()` writes it: `90s`. */
export function durationInSeconds({ value }: Duration): string {
  return value < 0n ? `-${decimal(-value, SECOND)}s` : `${decimal(value, SECOND)}s`;
}

/** As Go and Kubernetes write it: `1m30s`. */
export function durationInUnits({ value }: Duration): string {
  const [sign, size] = value < 0n ? ['-', -value] : ['', value];
  if (size === 0n) return '0s';
  if (size < 1000n) return `${sign}${size}ns`;
  if (size < SECOND) {
    return sign + (size < MILLISECOND ? `${decimal(size, 1000n)}µs` : `${decimal(size, MILLISECOND)}ms`);
  }
  const hours = size >= HOUR ? `${size / HOUR}h` : '';
  const minutes = size >= MINUTE ? `${(size % HOUR) / MINUTE}m` : '';
  return `${sign}${hours}${minutes}${decimal(size % MINUTE, SECOND)}s`;
}

/** In UTC, cut to a whole number of `precision`. */
export function formatTimestamp(time: Timestamp, precision = 1n): string {
  const seconds = time.count(SECOND);
  const fraction = decimal(time.count(precision) * precision - seconds * SECOND, SECOND).slice(1);
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19)}${fraction}Z`;
}
