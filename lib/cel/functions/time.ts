import { entryFor } from '../../collections';
import { fail } from '../runtime/fault';
import {
  Duration,
  durationInSeconds,
  formatTimestamp,
  HOUR,
  MILLISECOND,
  MINUTE,
  parseDuration,
  parseTimestamp,
  SECOND,
  Timestamp,
} from '../runtime/time';
import { costly, instanceOf, INT, overload, type Overload, STRING } from './overload';

const DAY_IN_MILLISECONDS = 86_400_000;
const OFFSET = /^([+-]?)(\d\d?):(\d\d)(?::(\d\d))?$/;

/** Each reads a date whose UTC fields are the wall clock's. */
const CLOCK_FIELDS: Readonly<Record<string, (clock: Date) => number>> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDate: (clock) => clock.getUTCDate(),
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getDayOfYear: (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / DAY_IN_MILLISECONDS,
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
  getMilliseconds: (clock) => clock.getUTCMilliseconds(),
};

export function timeFunctions(): Overload[] {
  const DURATION = instanceOf(Duration);
  const TIMESTAMP = instanceOf(Timestamp);
  const zones = new Map<string, Intl.DateTimeFormat>();
  const clock = (time: Timestamp, zone = '00:00'): Date => {
    const instant = Number(time.count(MILLISECOND));
    if (OFFSET.test(zone)) return new Date(instant + millisecondsIn(zone));
    const format = entryFor(zones, zone.toLowerCase(), () => zoneFormat(zone));
    return new Date(instant + millisecondsIn(offsetAt(instant, format)));
  };
  return [
    overload('duration', [DURATION], (value) => value),
    overload('duration', [STRING], parseDuration),
    overload('timestamp', [TIMESTAMP], (value) => value),
    overload('timestamp', [STRING], parseTimestamp),
    overload('timestamp', [INT], (seconds) => new Timestamp(seconds * SECOND)),
    overload('int', [TIMESTAMP], (time) => time.count(SECOND)),
    overload('int', [DURATION], ({ value }) => value),
    overload('string', [TIMESTAMP], (time) => formatTimestamp(time)),
    overload('string', [DURATION], durationInSeconds),
    overload('.getHours', [DURATION], ({ value }) => value / HOUR),
    overload('.getMinutes', [DURATION], ({ value }) => value / MINUTE),
    overload('.getSeconds', [DURATION], ({ value }) => value / SECOND),
    overload('.getMilliseconds', [DURATION], ({ value }) => value / MILLISECOND),
    ...Object.entries(CLOCK_FIELDS).flatMap(([name, read]) => [
      overload(`.${name}`, [TIMESTAMP], (time) => BigInt(read(clock(time)))),
      costly(
        300,
        overload(`.${name}`, [TIMESTAMP, STRING], (time, zone) => BigInt(read(clock(time, zone)))),
      ),
    ]),
  ].map((each) => costly(60, each));
}

function millisecondsIn(offset: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(offset) ?? [];
  return (sign === '-' ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds));
}

function zoneFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return fail(`unknown time zone "${timeZone}"`);
  }
}

function offsetAt(instant: number, zone: Intl.DateTimeFormat): string {
  return zone.format(instant).split('GMT')[1] ?? '';
}
