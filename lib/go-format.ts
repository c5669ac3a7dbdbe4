// Where Go writes a number or JSON differently from JavaScript. Both CEL and Go templates have to match it.
import { canonicalJson, type Json } from './json';

/** The most that `toFixed` takes. */
export const MOST_DECIMALS = 100;

/** `%e`: Go writes at least two digits of an exponent. */
export function exponential(value: number, decimals?: number): string {
  return value.toExponential(decimals).replace(/(?<=e[+-])\d$/, '0$&');
}

/** `%f`, of a finite number. */
export function fixedPoint(value: number, decimals: number): string {
  // From here on, toFixed gives an exponent.
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}${(0).toFixed(decimals).slice(1)}`;
  // toFixed rounds an exact tie away from zero, and Go rounds it to the even digit.
  const exact = value.toFixed(MOST_DECIMALS);
  const end = exact.indexOf('.') + 1 + decimals;
  const kept = exact.slice(0, end).replace(/\.$/, '');
  const isTie = /^50*$/.test(exact.slice(end));
  return isTie && /[02468]$/.test(kept) ? kept : value.toFixed(decimals);
}

/** `%g`, with the fewest digits that read back the same. */
export function shortestFloat(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  return Math.abs(value) < 1e-4 || Math.abs(value) >= 1e6 ? exponential(value) : String(value);
}

/** As encoding/json, which sorts keys and escapes what is special in HTML. */
export function marshalJson(value: Json | undefined): string {
  return canonicalJson(value).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
