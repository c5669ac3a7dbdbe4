// The library is synchronous, but only asynchronous code can answer a signal. So work that starts a slow program is a
// generator, which either of two runners can take to its end.
import { type ProgramCall, type ProgramResult, runProgram, startProgram } from './programs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** It yields a program to run, or a change in the number of reasons to put a signal off. */
export type Task<T> = Generator<ProgramCall | 1 | -1, T, ProgramResult | undefined>;

/** Runs a program that may take long. A signal ends it. */
export function* slowProgram(call: ProgramCall): Task<ProgramResult> {
  return (yield call) as ProgramResult;
}

/** Until the work is done, a signal is heard only where it yields. Its `finally` blocks then run, before the end. */
export function* withCleanUp<T>(work: () => Task<T>): Task<T> {
  yield 1;
  try {
    return yield* work();
  } finally {
    yield -1;
  }
}

/** Leaves signals to the caller's process. */
export function runBlocking<T>(task: Task<T>): T {
  let step = task.next();
  while (!step.done) step = task.next(typeof step.value === 'number' ? undefined : runProgram(step.value));
  return step.value;
}

/** After a signal the task is unwound, and the process ends by that signal. */
export async function runWithSignals<T>(task: Task<T>): Promise<T> {
  let step = task.next();
  if (step.done) return step.value;
  const stop = new AbortController();
  const onSignal = (signal: string): void => stop.abort(signal);
  for (let holds = 0; !step.done;) {
    if (holds === 0) for (const signal of SIGNALS) process.on(signal, onSignal);
    const { value } = step;
    const result = typeof value === 'number' ? undefined : await startProgram(value, stop.signal);
    await pendingSignals();
    holds += typeof value === 'number' ? value : 0;
    if (holds === 0 || stop.signal.aborted) for (const signal of SIGNALS) process.off(signal, onSignal);
    if (stop.signal.aborted) endBy(stop.signal.reason as string, task);
    step = task.next(result);
  }
  return step.value;
}

/** Node reads signals once in each turn of its loop, and the first callback may still be in the current turn. */
function pendingSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

function endBy(signal: string, task: Task<unknown>): never {
  for (let step = task.return(undefined); !step.done;) step = task.next();
  process.kill(process.pid, signal);
  // The first process of a container ignores a signal that it has no handler for.
  process.exit(128 + (require('node:os') as typeof import('node:os')).constants.signals[signal as 'SIGINT']);
}
