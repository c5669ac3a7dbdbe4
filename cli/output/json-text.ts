import type { Json } from '../../lib/json';
import { printable } from './finding-lines';

/** Indented JSON that is safe in a log: `printable` writes only escapes that JSON reads back. A bigint becomes text. */
export function jsonText(value: Json): string {
  const text = JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? String(each) : each), 2);
  return `${text.split('\n').map(printable).join('\n')}\n`;
}
