// How a run can fail, apart from its findings.
import { didYouMean } from '../../lib/text';

export const EXIT = { fine: 0, errors: 1, usage: 2 } as const;

/** The command line is wrong, whatever the files hold. */
export class UsageError extends Error {}

export function oneOf<T extends string>(what: string, word: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === word);
  if (choice !== undefined) return choice;
  throw new UsageError(`${what} must be one of ${choices.join(', ')}, not "${word}".${didYouMean(word, choices)}`);
}

/** The `code` of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** What to say of an exception. Its message may quote a Secret, so that and the stack are shown only on request. */
export function crashMessage(error: unknown, env: NodeJS.ProcessEnv): string {
  if (!(error instanceof Error)) return `precast failed: ${String(error)}.`;
  if (env.PRECAST_DEBUG) return error.stack ?? error.message;
  // A full disk or a missing permission is not a bug.
  if (errorCode(error) !== undefined && 'syscall' in error) return `precast failed: ${error.message}.`;
  return `precast failed (${error.name}). This is a bug: run again with PRECAST_DEBUG=1, and report the output.`;
}
