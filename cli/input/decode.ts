import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { errorAt } from '../../lib/yaml/error';

/** The text of a file however it was saved: no BOM, LF line ends, a final newline. Throws YamlError. */
export function decodeText(bytes: Buffer): string {
  return normalized(decodeBytes(bytes));
}

/** The same for a file. Node reads UTF-8 much faster than bytes, so that is tried first. */
export function decodeFile(path: string): string {
  const text = readFileSync(path, 'utf8');
  return text.includes('\0') || text.includes('\ufffd') ? decodeText(readFileSync(path)) : normalized(text);
}

function normalized(decoded: string): string {
  const unmarked = decoded.startsWith('\ufeff') ? decoded.slice(1) : decoded;
  const text = unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
  return text.endsWith('\n') ? text : `${text}\n`;
}

function decodeBytes(bytes: Buffer): string {
  const [first, second] = [bytes[0], bytes[1]];
  // Windows PowerShell redirects to UTF-16. Without a BOM, YAML tells it by the zero byte of the first character.
  if (bytes.length % 2 === 0) {
    if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return bytes.toString('utf16le');
    if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
      return Buffer.from(bytes).swap16().toString('utf16le');
    }
  }
  const text = bytes.toString();
  if (isUtf8(bytes)) return text;
  throw errorAt(text, text.indexOf('\ufffd'), 'This is neither UTF-8 nor UTF-16. Save the file as UTF-8.');
}
