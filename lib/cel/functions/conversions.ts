import { isUtf8 } from 'node:buffer';
import { shortestFloat } from '../../go-format';
import { fail } from '../runtime/fault';
import { CelType, checkedInt, typeName, Uint } from '../runtime/values';
import {
  ANY,
  BOOL,
  BYTES,
  costly,
  DOUBLE,
  instanceOf,
  INT,
  overload,
  type Overload,
  selfMetered,
  STRING,
} from './overload';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

export function conversionFunctions(): Overload[] {
  const UINT = instanceOf(Uint);
  return [
    selfMetered(overload('dyn', [ANY], (value) => value)),
    selfMetered(overload('type', [ANY], (value) => new CelType(typeName(value)))),
    overload('bool', [BOOL], (value) => value),
    overload('bool', [STRING], parseBool),
    overload('bytes', [BYTES], (value) => value),
    overload('bytes', [STRING], (text) => Buffer.from(text)),
    overload('double', [DOUBLE], (value) => value),
    overload('double', [INT], (value) => Number(value)),
    overload('double', [UINT], ({ value }) => Number(value)),
    overload('double', [STRING], parseDouble),
    overload('int', [INT], (value) => value),
    overload('int', [UINT], ({ value }) => checkedInt(value)),
    overload('int', [DOUBLE], (value) =>
      Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail('integer overflow'),
    ),
    overload('int', [STRING], (text) => checkedInt(parseWhole(text, /^[+-]?\d{1,100}$/))),
    overload('uint', [UINT], (value) => value),
    overload('uint', [INT], (value) => new Uint(value)),
    overload('uint', [DOUBLE], (value) => new Uint(value >= 0 && value < 2 ** 64 ? BigInt(Math.trunc(value)) : -1n)),
    overload('uint', [STRING], (text) => new Uint(parseWhole(text, /^\d{1,100}$/))),
    overload('string', [STRING], (text) => text),
    overload('string', [INT], (value) => String(value)),
    overload('string', [BOOL], (value) => String(value)),
    overload('string', [UINT], ({ value }) => String(value)),
    costly(20, overload('string', [DOUBLE], shortestFloat)),
    overload('string', [BYTES], (bytes) =>
      isUtf8(bytes) ? Buffer.from(bytes).toString() : fail('the bytes are not UTF-8'),
    ),
    overload('base64.encode', [BYTES], (bytes) => Buffer.from(bytes).toString('base64')),
    overload('base64.decode', [STRING], decodeBase64),
  ];
}

function parseBool(text: string): boolean {
  if (['1', 't', 'T', 'true', 'True', 'TRUE'].includes(text)) return true;
  return ['0', 'f', 'F', 'false', 'False', 'FALSE'].includes(text) ? false : fail(`"${text}" is not a bool`);
}

function parseWhole(text: string, syntax: RegExp): bigint {
  return syntax.test(text) ? BigInt(text) : fail(`"${text}" is not an integer`);
}

function parseDouble(text: string): number {
  if (/^nan$/i.test(text)) return NaN;
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : fail(`"${text}" is not a double`);
}

/** Buffer would skip whatever it does not know. Padding may be left off. */
export function decodeBase64(written: string): Uint8Array {
  const text = written.replace(/[\r\n]/g, '');
  const fits = text.endsWith('=') ? text.length % 4 === 0 : text.length % 4 !== 1;
  return fits && BASE64.test(text) ? Buffer.from(text, 'base64') : fail('the text is not base64');
}
