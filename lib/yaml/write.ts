// Writes block YAML that kubectl, kustomize, kpt and parsers of YAML 1.1 and 1.2 all read back the same.
import { isList, type Json, type JsonMap } from '../json';
import { isRecurring } from '../recurring';
import { resolvePlain, type Scalar } from './scalar';

export interface WriteOptions {
  readonly sortKeys?: boolean;
}

/** The commonest strings: no boolean and no null, and free of anything special. */
const PLAINLY_A_NAME = /^(?:[A-Za-z][\w./-]{5,}|(?!true|false|null|yes|off)[a-z]{3,5})$/;
const PRINTABLE = /^[ -~\xa1-\u2027\u202a-\ud7ff\ue000-\ufefe]*$/;
const SPECIAL = /^[?:,[\]{}#&*!|>'"%@` ]|^-(?: |$)|^(?:---|\.\.\.)|: | #|[: ]$|^(?:<<|=)$/;
/** Anything that some reader could take for a number, a date or a time. */
const NUMBER_LIKE = /^(?:[-+._]*\d[-+.:_ \dA-Fa-fOoXxTtZ]*|[-+._]+|[-+.]*[eE][-+]?\d+)$/;
const LITERAL = /^(?!\s)[\n -~\xa1-\u2027\u202a-\ud7ff\ue000-\ufefe]*$/;
const SPOILS_LITERAL = / \n| $|\n\n$/;
/** JSON leaves these raw, but kubectl refuses or changes them. */
const NEEDS_ESCAPE = /[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/g;
/** YAML allows an ordinary key 1024 characters. */
const LONGEST_KEY = 1000;

/** Each key with its colon, and each recurring value as it was last written. */
const HEADS = new Map<string, string>();
const MOST_HEADS = 4096;
const WRITTEN = new WeakMap<object, { readonly indent: string; readonly text: string }>();

/** One document, with a final newline. Lists are not indented, as kubectl prints them. It never writes an alias. */
export function toYaml(value: Json, { sortKeys = false }: WriteOptions = {}): string {
  if (value === null || typeof value !== 'object') return `${inlineScalar(value)}\n`;
  return flattened(isList(value) ? listText(value, '', '', sortKeys) : mapText(value, '', '', sortKeys));
}

/** V8 keeps a concatenation as a tree of its pieces, many times the size of the text, until it is searched. */
function flattened(text: string): string {
  text.indexOf('\0');
  return text;
}

/** `lead` goes before the first line, and `indent` before the others. */
function mapText(map: JsonMap, lead: string, indent: string, sortKeys: boolean): string {
  let text = '';
  for (const key of sortKeys ? Object.keys(map).sort() : Object.keys(map)) {
    const value = map[key];
    if (value === undefined) continue;
    text += (text === '' ? lead : indent) + headOf(key, indent) + entryValue(value, indent, sortKeys);
  }
  return text === '' ? `${lead}{}\n` : text;
}

function headOf(key: string, indent: string): string {
  const known = HEADS.get(key);
  if (known !== undefined) return known;
  const name = inlineString(key);
  if (name.length > LONGEST_KEY) return `? ${name}\n${indent}:`;
  const head = flattened(`${name}:`);
  if (HEADS.size < MOST_HEADS) HEADS.set(key, head);
  return head;
}

function entryValue(value: Json, indent: string, sortKeys: boolean): string {
  if (value === null || typeof value !== 'object') return ` ${scalarText(value, indent)}\n`;
  if (sortKeys || !isRecurring(value)) return nestedText(value, indent, sortKeys);
  const known = WRITTEN.get(value);
  if (known?.indent === indent) return known.text;
  const text = flattened(nestedText(value, indent, sortKeys));
  WRITTEN.set(value, { indent, text });
  return text;
}

function nestedText(value: JsonMap | readonly Json[], indent: string, sortKeys: boolean): string {
  if (isList(value)) return listText(value, value.length === 0 ? ' ' : `\n${indent}`, indent, sortKeys);
  const inner = `${indent}  `;
  return mapText(value, hasEntries(value) ? `\n${inner}` : ' ', inner, sortKeys);
}

function hasEntries(map: JsonMap): boolean {
  for (const key in map) if (map[key] !== undefined) return true;
  return false;
}

function listText(list: readonly Json[], lead: string, indent: string, sortKeys: boolean): string {
  let text = '';
  for (const value of list) {
    const dash = `${text === '' ? lead : indent}- `;
    if (value === null || typeof value !== 'object') text += `${dash}${scalarText(value, indent)}\n`;
    else if (isList(value)) text += listText(value, dash, `${indent}  `, sortKeys);
    else text += mapText(value, dash, `${indent}  `, sortKeys);
  }
  return text === '' ? `${lead}[]\n` : text;
}

function scalarText(value: Scalar, indent: string): string {
  if (typeof value !== 'string' || !value.includes('\n') || !LITERAL.test(value) || SPOILS_LITERAL.test(value)) {
    return inlineScalar(value);
  }
  const [header, body] = value.endsWith('\n') ? ['|', value.slice(0, -1)] : ['|-', value];
  return header + `\n${body}`.replace(/\n(?!\n)/g, `\n${indent}  `);
}

/** A scalar on one line, quoted only if it must be. */
export function inlineScalar(value: Scalar): string {
  if (typeof value === 'string') return inlineString(value);
  // YAML 1.1 wants a dot in a number that has an exponent.
  return Number.isSafeInteger(value) ? String(value) : String(value).replace(/^(-?\d)e/, '$1.0e');
}

function inlineString(text: string): string {
  if (PLAINLY_A_NAME.test(text)) return text;
  if (PRINTABLE.test(text) && !SPECIAL.test(text) && !NUMBER_LIKE.test(text) && resolvePlain(text) === text) {
    return text;
  }
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(NEEDS_ESCAPE, escape);
}
