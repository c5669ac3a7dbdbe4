// The keywords that limit a value of the right type. Each ignores values of other types.
import { isEqual, isList, isMap, type Json, type JsonMap, entriesOf, listAt, numberAt, showValue } from '../json';
import { lazy } from '../lazy';
import { didYouMean, listInWords, plural } from '../text';
import { formatFault } from './formats';
import { patternFault } from './pattern';

/** Gives a sentence on what is wrong with the value, or nothing. */
export type Constraint = (value: Json) => string | undefined;

const SIZES = [
  {
    keyword: 'Length',
    unit: 'character',
    of: (value: Json) => (typeof value === 'string' ? characterCount(value) : undefined),
  },
  { keyword: 'Items', unit: 'element', of: (value: Json) => (isList(value) ? value.length : undefined) },
  { keyword: 'Properties', unit: 'key', of: (value: Json) => (isMap(value) ? entriesOf(value).length : undefined) },
].map((size) => ({ ...size, min: `min${size.keyword}`, max: `max${size.keyword}` }));

export function compileConstraints(source: JsonMap): Constraint[] {
  return [
    enumConstraint(listAt(source.enum)),
    bound(numberAt(source.minimum), 1, source.exclusiveMinimum === true),
    bound(numberAt(source.maximum), -1, source.exclusiveMaximum === true),
    multiple(numberAt(source.multipleOf)),
    ...SIZES.map((size) => sizeConstraint(size, numberAt(source[size.min]), numberAt(source[size.max]))),
    pattern(source),
    format(source),
  ].filter((constraint) => constraint !== undefined);
}

/** The sentence for a value that is none of a fixed set. */
export function notOneOf(value: Json, allowed: readonly Json[]): string {
  const words = allowed.filter((each) => typeof each === 'string');
  const shown = allowed.map((each) => showValue(each));
  const hint = typeof value === 'string' ? didYouMean(value, words) : '';
  return `${showValue(value)} is not supported; use ${listInWords(shown, 'or')}.${hint}`;
}

function characterCount(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

function enumConstraint(allowed: readonly Json[]): Constraint | undefined {
  if (allowed.length === 0) return undefined;
  return (value) =>
    allowed.includes(value) || allowed.some((each) => isEqual(each, value)) ? undefined : notOneOf(value, allowed);
}

function bound(limit: number | undefined, side: 1 | -1, exclusive: boolean): Constraint | undefined {
  if (limit === undefined) return undefined;
  const [open, closed] = side > 0 ? ['greater than', 'at least'] : ['less than', 'at most'];
  return (value) => {
    if (typeof value !== 'number' && typeof value !== 'bigint') return undefined;
    const margin = side * (Number(value) - limit);
    return margin > 0 || (margin === 0 && !exclusive)
      ? undefined
      : `${value} is out of range; it must be ${exclusive ? open : closed} ${limit}.`;
  };
}

function multiple(factor: number | undefined): Constraint | undefined {
  if (!factor) return undefined;
  return (value) => {
    if (typeof value !== 'number') return undefined;
    // Binary fractions are inexact: 0.3 / 0.1 is not quite 3.
    const times = value / factor;
    const slack = Number.isInteger(factor) ? 0 : 1e-9 * Math.abs(times);
    return Math.abs(times - Math.round(times)) <= slack ? undefined : `${value} must be a multiple of ${factor}.`;
  };
}

function sizeConstraint({ unit, of }: (typeof SIZES)[number], min = 0, max = Infinity): Constraint | undefined {
  if (min === 0 && max === Infinity) return undefined;
  return (value) => {
    const size = of(value);
    if (size === undefined || (size >= min && size <= max)) return undefined;
    return `This has ${plural(size, unit)}; it must have ${size < min ? `at least ${min}` : `at most ${max}`}.`;
  };
}

function pattern({ pattern: expression }: JsonMap): Constraint | undefined {
  if (typeof expression !== 'string') return undefined;
  const check = lazy(() => patternFault(expression));
  return (value) => (typeof value === 'string' ? check()(value) : undefined);
}

function format({ format: name, type }: JsonMap): Constraint | undefined {
  // The format `quantity` is ours, for the built-in type. On a CRD's string the server ignores it.
  return typeof name !== 'string' || (name === 'quantity' && type === 'string') ? undefined : formatFault(name);
}
