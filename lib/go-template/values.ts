import { describeType, isList, isMap, type Json, type JsonMap, own, showValue } from '../json';
import { formatNumber } from './literals';
import { TemplateError } from './syntax';

/** What a missing or null variable evaluates to. It may be tested or given a default, but not used. */
export class Unset {
  constructor(
    readonly name: string,
    /** The map that lacks it, for suggestions. */
    readonly among: JsonMap = {},
  ) {}
}

export type Value = Json | Unset;

export class UnsetError extends TemplateError {
  constructor(readonly unset: Unset) {
    super(`the variable ${unset.name} is not set`);
  }
}

export function required(value: Value | undefined): Json {
  if (value instanceof Unset) throw new UnsetError(value);
  return value ?? null;
}

export function isTrue(value: Value | undefined): boolean {
  if (value instanceof Unset) return false;
  if (isList(value)) return value.length > 0;
  return isMap(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Reads only a map's own keys, so no name reaches a prototype. */
export function fieldOf(holder: Value, name: string): Value {
  if (holder instanceof Unset) return new Unset(`${holder.name}.${name}`);
  if (holder === null) return new Unset(name);
  if (!isMap(holder)) throw new TemplateError(`cannot read the field ${name} of ${shown(holder)}`);
  return own(holder, name) ?? new Unset(name, holder);
}

/** A scalar as it is printed. Go would print a list as `[a b]`, which is never what a manifest wants. */
export function textOf(value: Value | undefined): string {
  const data = required(value);
  if (typeof data === 'object') {
    throw new TemplateError(`cannot print ${shown(data)}; use range, join, toJson or toYaml`);
  }
  return typeof data === 'string' || typeof data === 'boolean' ? String(data) : formatNumber(data);
}

export function isNumber(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint';
}

/** Converts as Sprig does, but text that is no number is an error, not 0. */
export function integerOf(value: Value | undefined): bigint {
  const data = required(value);
  if (typeof data === 'number') return BigInt(Math.trunc(data));
  if (typeof data === 'bigint' || typeof data === 'boolean') return BigInt(data);
  const digits = typeof data === 'string' ? /^([+-]?(?:0|[1-9]\d{0,18}))(?:\.0+)?$/.exec(data)?.[1] : undefined;
  if (digits === undefined) throw new TemplateError(`expected a whole number, but got ${shown(data)}`);
  return BigInt(digits);
}

export function listOf(value: Value | undefined): readonly Json[] {
  const data = required(value);
  if (!isList(data)) throw new TemplateError(`expected a list, but got ${shown(data)}`);
  return data;
}

export function mapOf(value: Value | undefined): JsonMap {
  const data = required(value);
  if (!isMap(data)) throw new TemplateError(`expected a map, but got ${shown(data)}`);
  return data;
}

export function shown(value: Json): string {
  return typeof value === 'object' ? describeType(value) : `${describeType(value)} (${showValue(value, 40)})`;
}
