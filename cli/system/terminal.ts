// The one module that owns stdin, stdout and stderr. Writes are synchronous, so no exit can cut them short.
import { readSync, writeSync } from 'node:fs';
import { MOST_INPUT_BYTES } from '../../lib/limits';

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

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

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
