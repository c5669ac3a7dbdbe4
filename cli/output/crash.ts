import { errorCode, type Terminal } from '../system/terminal';

/** What to say of an exception. The stack is shown only on request. */
export function crashMessage(error: unknown, env: Terminal['env']): string {
  if (!(error instanceof Error)) return `precast failed: ${String(error)}.`;
  if (env.PRECAST_DEBUG) return error.stack ?? error.message;
  // A full disk or a missing permission is not a bug.
  if (errorCode(error) !== undefined && 'syscall' in error) return `precast failed: ${error.message}.`;
  return `precast failed: ${error.message}. This is a bug: run again with PRECAST_DEBUG=1, and report the output.`;
}
