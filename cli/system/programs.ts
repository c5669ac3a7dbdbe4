// The other programs that precast may start: kustomize for an overlay, git for a revision.
import type { SpawnSyncOptions } from 'node:child_process';
import { lazy } from '../../lib/lazy';
import { MOST_INPUT_BYTES } from '../../lib/limits';
import { errorCode } from './errors';

const childProcess = lazy(() => require('node:child_process') as typeof import('node:child_process'));

export interface ProgramResult {
  readonly stdout: Buffer;
  /** A sentence on why it did not succeed. */
  readonly failure?: string;
}

/** Runs a program from PATH, without a shell. */
export function runProgram(
  program: string,
  args: readonly string[],
  options: Pick<SpawnSyncOptions, 'cwd' | 'env' | 'input'> = {},
): ProgramResult {
  const { status, error, stdout, stderr } = childProcess().spawnSync(program, args, {
    ...options,
    maxBuffer: MOST_INPUT_BYTES,
  });
  if (status === 0 && !error) return { stdout };
  if (errorCode(error) === 'ENOENT') return { stdout: Buffer.alloc(0), failure: `${program} was not found.` };
  const said = error?.message ?? stderr.toString().replace(/^#.*\n/gm, '');
  const reason = said.replace(/^Error: /, '').trim();
  return { stdout: Buffer.alloc(0), failure: `${program} failed: ${reason.replace(/\s*\n\s*/g, ' ')}.` };
}
