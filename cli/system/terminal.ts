// The one module that owns stdin, stdout and stderr. Writes are synchronous, so no exit can cut them short.
import { readSync, writeSync } from 'node:fs';
import { MOST_INPUT_BYTES } from '../../lib/limits';
import { errorCode } from './errors';

export type Stream = 'stdin' | 'stdout' | 'stderr';

/** What a command may use of its process. */
export interface Terminal {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** All of stdin, or just over the input limit of it. */
  stdin(): Buffer;
  stdout(text: string): void;
  stderr(text: string): void;
  isInteractive(stream: Stream): boolean;
}

const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 } as const;
const CHUNK_BYTES = 2 ** 16;

export const PROCESS_TERMINAL: Terminal = {
  env: process.env,
  stdin: readAll,
  stdout: (text) => writeAll(DESCRIPTORS.stdout, text),
  stderr: (text) => writeAll(DESCRIPTORS.stderr, text),
  isInteractive: (stream) => (require('node:tty') as typeof import('node:tty')).isatty(DESCRIPTORS[stream]),
};

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof CODES;
export type Paint = (style: Style, text: string) => string;

function readAll(): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0, count = -1; count !== 0 && total <= MOST_INPUT_BYTES; total += count) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    count = whenReady(() => readSync(DESCRIPTORS.stdin, chunk));
    chunks.push(count < CHUNK_BYTES ? Buffer.from(chunk.subarray(0, count)) : chunk);
  }
  return Buffer.concat(chunks);
}

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) written += whenReady(() => writeSync(descriptor, bytes, written));
}

/** A parent process may hand over a pipe that does not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Colour is for a person at a terminal who has not turned it down. */
export function paintFor(terminal: Terminal): Paint {
  const { NO_COLOR, TERM } = terminal.env;
  const isPlain = Boolean(NO_COLOR) || TERM === 'dumb' || !terminal.isInteractive('stdout');
  return (style, text) => (isPlain || text === '' ? text : `\x1b[${CODES[style]}m${text}\x1b[0m`);
}
