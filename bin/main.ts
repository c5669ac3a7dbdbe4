// The bundle's entry: the library, and the command line for the launcher.
import { dispatch } from '../cli/dispatch';
import { runWithSignals } from '../cli/system/task';
import { PROCESS_TERMINAL } from '../cli/system/terminal';

export * from '../index';

/** Not part of the library. Returns the exit status. */
export function runCommandLine(words: readonly string[]): Promise<number> {
  return runWithSignals(dispatch(words, PROCESS_TERMINAL));
}
