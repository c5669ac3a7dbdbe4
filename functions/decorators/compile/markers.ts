// The markers of a SimpleSchema field, `default=1 minimum=0`, as OpenAPI keywords.
// Follows kro v0.9.3, pkg/simpleschema/markers.go.
import { CelFault, compileCel } from '../../../lib/cel';
import { type Json, type JsonMap, listAt, own, stringAt } from '../../../lib/json';
import { compileRegex } from '../../../lib/regex';
import { didYouMean, listInWords } from '../../../lib/text';

export interface SchemaField {
  readonly schema: JsonMap;
  readonly required: boolean;
}

/** A sentence on what is wrong with a field. */
export class SchemaError extends Error {}

interface Marker {
  /** The OpenAPI types that it is for; any, if there is no list. */
  readonly types?: readonly string[];
  readonly keywords: (text: string, schema: JsonMap) => JsonMap;
}

export const VALIDATIONS = 'x-kubernetes-validations';
export const LIST_TYPE = 'x-kubernetes-list-type';
export const LIST_KEYS = 'x-kubernetes-list-map-keys';
const TYPE_NAMES: Readonly<Record<string, string>> = { number: 'float', array: 'list' };

const NUMBERS = ['integer', 'number'];
const STRINGS = ['string'];
const LISTS = ['array'];

/** A quoted text, an escaped character, a lone quote, a bracket or brace, or white space. */
const TOKEN = /"(?:\\[^]|[^\\"])*"|\\\S|["[\]{}]|\s+/g;

const MARKERS: Readonly<Record<string, Marker>> = {
  required: { keywords: () => ({}) },
  description: { keywords: (description) => ({ description }) },
  default: { keywords: (text, { type }) => ({ default: type === 'string' ? text : parseJson(text) }) },
  enum: {
    types: ['string', 'integer'],
    keywords: (text, { type }) => ({ enum: text.split(',').map((each) => enumValue(each.trim(), type)) }),
  },
  minimum: { types: NUMBERS, keywords: (text) => ({ minimum: parseNumber(text) }) },
  maximum: { types: NUMBERS, keywords: (text) => ({ maximum: parseNumber(text) }) },
  minLength: { types: STRINGS, keywords: (text) => ({ minLength: parseCount(text) }) },
  maxLength: { types: STRINGS, keywords: (text) => ({ maxLength: parseCount(text) }) },
  pattern: { types: STRINGS, keywords: (text) => ({ pattern: checkedPattern(text) }) },
  minItems: { types: LISTS, keywords: (text) => ({ minItems: parseCount(text) }) },
  maxItems: { types: LISTS, keywords: (text) => ({ maxItems: parseCount(text) }) },
  uniqueItems: { types: LISTS, keywords: (text) => (parseFlag(text) ? { [LIST_TYPE]: 'set' } : {}) },
  listType: {
    types: LISTS,
    keywords: (text) => ({
      [LIST_TYPE]: ['atomic', 'set', 'map'].includes(text) ? text : refuse('must be atomic, set or map'),
    }),
  },
  listMapKey: { types: LISTS, keywords: (key, schema) => ({ [LIST_KEYS]: [...listAt(schema, LIST_KEYS), key] }) },
  validation: { keywords: (rule, schema) => withRule(schema, { rule: checkedRule(rule) }) },
  immutable: {
    keywords: (text, schema) =>
      parseFlag(text) ? withRule(schema, { rule: 'self == oldSelf', message: 'The field is immutable.' }) : {},
  },
};

/** kro and the API server also take a bound that makes no sense: one on what is no number, or a negative count. */
const KRO_MARKERS: Readonly<Record<string, Marker>> = {
  ...MARKERS,
  minimum: { keywords: (text) => ({ minimum: parseNumber(text) }) },
  maximum: { keywords: (text) => ({ maximum: parseNumber(text) }) },
  minLength: { types: STRINGS, keywords: (text) => ({ minLength: parseInteger(text) }) },
  maxLength: { types: STRINGS, keywords: (text) => ({ maxLength: parseInteger(text) }) },
  minItems: { types: LISTS, keywords: (text) => ({ minItems: parseInteger(text) }) },
  maxItems: { types: LISTS, keywords: (text) => ({ maxItems: parseInteger(text) }) },
};

/** Throws a SchemaError. */
export function withMarkers(base: SchemaField, markers: string, isLeftToKro: boolean): SchemaField {
  const known = isLeftToKro ? KRO_MARKERS : MARKERS;
  const field = splitMarkers(markers).reduce((marked, written) => withMarker(marked, written, known), base);
  if ((field.schema[LIST_TYPE] === 'map') !== (field.schema[LIST_KEYS] !== undefined)) {
    throw new SchemaError('The markers listType=map and listMapKey go together; add the other.');
  }
  return field;
}

function withMarker({ schema, required }: SchemaField, written: string, known: typeof MARKERS): SchemaField {
  const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(written) ?? [];
  const marker = own(known, name);
  if (name.startsWith('|')) throw new SchemaError('There is a second "|". Separate markers with spaces.');
  if (!marker) throw new SchemaError(`Unknown marker "${name}".${didYouMean(name, Object.keys(MARKERS))}`);
  try {
    if (value === undefined) refuse(`needs a value, as in ${name}=VALUE`);
    if (marker.types && !marker.types.includes(stringAt(schema.type) ?? '')) {
      refuse(`is only for ${listInWords(marker.types.map((type) => TYPE_NAMES[type] ?? type))} fields`);
    }
    const text = /^".*"$/s.test(value) ? value.slice(1, -1).replace(/\\(["\\])/g, '$1') : value;
    return {
      schema: { ...schema, ...marker.keywords(text, schema) },
      required: name === 'required' ? parseFlag(text) : required,
    };
  } catch (error) {
    throw error instanceof SchemaError ? new SchemaError(`The marker ${written} ${error.message}.`) : error;
  }
}

/** At white space that is outside quotes, brackets and braces. */
function splitMarkers(text: string): string[] {
  const markers: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of `${text} `.matchAll(TOKEN)) {
    if (token === '"') throw new SchemaError('A quote in the markers is never closed.');
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (depth !== 0 || token.trim() !== '') continue;
    markers.push(text.slice(start, index));
    start = index + token.length;
  }
  if (depth !== 0) throw new SchemaError('The brackets or braces in the markers do not pair up.');
  return markers.filter((marker) => marker !== '');
}

/** The reason follows "The marker name=value". */
function refuse(reason: string): never {
  throw new SchemaError(reason);
}

function parseFlag(text: string): boolean {
  if (/^(?:true|t|1)$/i.test(text)) return true;
  return /^(?:false|f|0)$/i.test(text) ? false : refuse('must be true or false');
}

function parseNumber(text: string): number {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : refuse('must be a number');
}

function parseCount(text: string): number {
  return /^\d+$/.test(text) ? Number(text) : refuse('must be a whole number, zero or more');
}

function parseInteger(text: string): number {
  return /^[+-]?\d+$/.test(text) ? Number(text) : refuse('must be a whole number');
}

function parseJson(text: string): Json {
  if (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text))) return BigInt(text);
  try {
    return JSON.parse(text) as Json;
  } catch {
    return refuse('must be JSON, such as 1, true, ["a"] or {"key": "value"}');
  }
}

function enumValue(text: string, type: Json | undefined): Json {
  if (text === '') refuse('has an empty value');
  if (type === 'string') return text;
  return /^[+-]?\d+$/.test(text) ? Number(text) : refuse('must list integers');
}

function checkedPattern(pattern: string): string {
  const regex = compileRegex(pattern);
  return 'error' in regex ? refuse(`is not an RE2 pattern: ${regex.error}`) : pattern;
}

function checkedRule(rule: string): string {
  const program = compileCel(rule, { dialect: 'kubernetes', variables: ['self', 'oldSelf'] });
  return program instanceof CelFault ? refuse(`is not valid: ${program.message}`) : rule;
}

function withRule(schema: JsonMap, rule: JsonMap): JsonMap {
  return { [VALIDATIONS]: [...listAt(schema, VALIDATIONS), rule] };
}
