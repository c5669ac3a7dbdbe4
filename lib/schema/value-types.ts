import { describeType, isList, isMap, type Json, showValue } from '../json';
import type { SchemaType } from './schema';

const NOUNS: Readonly<Record<SchemaType, string>> = {
  any: 'a value',
  array: 'a list',
  boolean: 'a boolean, true or false',
  'int-or-string': 'an integer or a string',
  integer: 'an integer',
  number: 'a number',
  object: 'a map',
  quantity: 'a quantity, as a string or an integer',
  string: 'a string',
};

/** What Go makes of a null inside a list or a map. */
export const ZERO_VALUES: Readonly<Record<SchemaType, Json>> = {
  any: null,
  array: [],
  boolean: false,
  'int-or-string': 0,
  integer: 0,
  number: 0,
  object: {},
  quantity: 0,
  string: '',
};

function isInteger(value: Json): boolean {
  return Number.isInteger(value) || typeof value === 'bigint';
}

/** Only a built-in kind takes a float for a quantity: a CRD declares quantities as int-or-string. */
export function hasType(value: Json, type: SchemaType, builtIn: boolean): boolean {
  switch (type) {
    case 'string':
    case 'boolean':
      return typeof value === type;
    case 'object':
      return isMap(value);
    case 'array':
      return isList(value);
    case 'integer':
      return isInteger(value);
    case 'number':
      return typeof value === 'number' || typeof value === 'bigint';
    case 'quantity':
    case 'int-or-string':
      return (
        typeof value === 'string' || isInteger(value) || (builtIn && type === 'quantity' && typeof value === 'number')
      );
    case 'any':
      return true;
  }
}

export function wrongType(value: Json, type: SchemaType): string {
  const found =
    typeof value === 'object' ? describeType(value) : `the ${describeType(value).slice(2)} ${showValue(value)}`;
  return `Expected ${NOUNS[type]}, but found ${found}.${quotingAdvice(value, type)}`;
}

function quotingAdvice(value: Json, type: SchemaType): string {
  if (typeof value === 'object') return '';
  if (type === 'string' || (type === 'quantity' && typeof value === 'number')) return ' Put it in quotes.';
  const looksRight = type === 'boolean' ? /^(true|false)$/ : /^-?\d+$/;
  const isScalar = type === 'boolean' || type === 'integer' || type === 'number';
  return isScalar && typeof value === 'string' && looksRight.test(value) ? ' Remove the quotes.' : '';
}
