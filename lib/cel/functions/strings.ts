import type { Budget } from '../runtime/budget';
import { fail } from '../runtime/fault';
import { type CelList, typeName } from '../runtime/values';
import { BYTES, INT, LIST, MAP, overload, type Overload, selfMetered, STRING } from './overload';

const SURROGATE = /[\ud800-\udfff]/;
const SPACE = /\p{White_Space}/u;
const QUOTED: Readonly<Record<string, string>> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '"': '"',
  '\\': '\\',
};

export function stringFunctions(): Overload[] {
  return [
    ...['size', '.size'].flatMap((name) => [
      selfMetered(overload(name, [LIST], (list) => BigInt(list.length))),
      overload(name, [STRING], (text, budget) => BigInt(characters(text, budget).length)),
      overload(name, [MAP], (map) => BigInt(map.keys().length)),
      overload(name, [BYTES], (bytes) => BigInt(bytes.length)),
    ]),
    overload('.contains', [STRING, STRING], (text, part) => text.includes(part)),
    overload('.startsWith', [STRING, STRING], (text, part) => text.startsWith(part)),
    overload('.endsWith', [STRING, STRING], (text, part) => text.endsWith(part)),
    overload(
      '.charAt',
      [STRING, INT],
      (text, index, budget) => characters(text.slice(offsetOf(text, index, budget)).slice(0, 2), budget)[0] ?? '',
    ),
    overload('.indexOf', [STRING, STRING], (text, part, budget) => indexAt(text, text.indexOf(part), budget)),
    overload('.indexOf', [STRING, STRING, INT], (text, part, from, budget) =>
      indexAt(text, text.indexOf(part, offsetOf(text, from, budget)), budget),
    ),
    overload('.lastIndexOf', [STRING, STRING], (text, part, budget) => lastIndex(text, part, text.length, budget)),
    overload('.lastIndexOf', [STRING, STRING, INT], (text, part, from, budget) =>
      lastIndex(text, part, offsetOf(text, from, budget), budget),
    ),
    overload('.lowerAscii', [STRING], (text, budget) => rewrite(text, /[A-Z]+/g, (run) => run.toLowerCase(), budget)),
    overload('.upperAscii', [STRING], (text, budget) => rewrite(text, /[a-z]+/g, (run) => run.toUpperCase(), budget)),
    overload('.replace', [STRING, STRING, STRING], (text, old, fresh, budget) =>
      replace(text, [old, fresh], -1, budget),
    ),
    overload('.replace', [STRING, STRING, STRING, INT], (text, old, fresh, ...[most, budget]) =>
      replace(text, [old, fresh], Number(most), budget),
    ),
    overload('.split', [STRING, STRING], (text, separator, budget) => split(text, separator, -1, budget)),
    overload('.split', [STRING, STRING, INT], (text, separator, most, budget) =>
      split(text, separator, Number(most), budget),
    ),
    overload('.substring', [STRING, INT], (text, start, budget) => text.slice(offsetOf(text, start, budget))),
    overload('.substring', [STRING, INT, INT], substring),
    overload('.trim', [STRING], trim),
    overload('.reverse', [STRING], (text, budget) => split(text, '', -1, budget).reverse().join('')),
    overload('.join', [LIST], (list, budget) => join(list, '', budget)),
    overload('.join', [LIST, STRING], join),
    overload('strings.quote', [STRING], (text, budget) => `"${rewrite(text, /[\p{Cc}"\\]/gu, escaped, budget)}"`),
  ];
}

/** CEL counts code points. Most text has one UTF-16 unit for each, and serves as its own list of them. */
function characters(text: string, budget: Budget): string | string[] {
  return SURROGATE.test(text) ? split(text, '', -1, budget) : text;
}

function offsetOf(text: string, index: bigint, budget: Budget): number {
  const all = characters(text, budget);
  if (index < 0n || index > all.length) fail(`index out of range: ${index}`);
  return typeof all === 'string' ? Number(index) : all.slice(0, Number(index)).join('').length;
}

function indexAt(text: string, offset: number, budget: Budget): bigint {
  return BigInt(offset < 0 ? -1 : characters(text.slice(0, offset), budget).length);
}

function lastIndex(text: string, part: string, from: number, budget: Budget): bigint {
  // The runtime's backward search compares the whole part at every position.
  budget.spend(Math.ceil((text.length * part.length) / 32));
  return indexAt(text, text.lastIndexOf(part, from), budget);
}

function substring(text: string, start: bigint, end: bigint, budget: Budget): string {
  if (start > end) fail(`invalid substring range: ${start} is after ${end}`);
  return text.slice(offsetOf(text, start, budget), offsetOf(text, end, budget));
}

function trim(text: string, budget: Budget): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (start < end && SPACE.test(text.charAt(end - 1))) end--;
  budget.spend(text.length - (end - start));
  return text.slice(start, end);
}

function rewrite(text: string, pattern: RegExp, change: (found: string) => string, budget: Budget): string {
  budget.spend(2 * text.length);
  return text.replace(pattern, change);
}

function escaped(character: string): string {
  const letter = QUOTED[character];
  return letter === undefined ? character : `\\${letter}`;
}

/** As Go's SplitN: the last of `most` parts is the rest of the text, and a negative `most` is no limit. */
function split(text: string, separator: string, most: number, budget: Budget): string[] {
  const parts: string[] = [];
  if (most === 0 || (text === '' && separator === '')) return parts;
  let start = 0;
  while (parts.length + 1 !== most) {
    const end =
      separator === '' ? start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1) : text.indexOf(separator, start);
    if (end < 0 || end >= text.length) break;
    budget.allocate(1);
    parts.push(text.slice(start, end));
    start = end + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}

function replace(text: string, [old, fresh]: [string, string], most: number, budget: Budget): string {
  if (old !== '') return join(split(text, old, most < 0 ? -1 : most + 1, budget), fresh, budget);
  // The empty text is found before each character, and at the end.
  const parts = ['', ...split(text, '', -1, budget), ''];
  const replaced = most < 0 ? parts.length : most + 1;
  return join(parts.slice(0, replaced), fresh, budget) + parts.slice(replaced).join('');
}

function join(list: CelList, separator: string, budget: Budget): string {
  const parts = list.map((part) => (STRING(part) ? part : fail(`join() takes strings, but got ${typeName(part)}`)));
  budget.allocateText(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}
