// V8 is tuned for processes that run for hours. In a run of seconds its optimising compiler took a third of all the
// CPU time. Only the executable sets these, since a library must leave them alone.
import { setFlagsFromString } from 'node:v8';

/** Flags come and go, and an unknown one prints an error, so each is set only on the releases of Node known to have it. */
const FLAGS: readonly (readonly [flag: string, first: number, last: number])[] = [
  // The optimising compilers start later, and inline less.
  ['--max-inlined-bytecode-size=60', 20, 26],
  ['--max-inlined-bytecode-size-cumulative=60', 20, 26],
  ['--interrupt-budget=500000', 20, 20],
  ['--invocation-count-for-maglev=2000', 22, 26],
  ['--invocation-count-for-turbofan=15000', 22, 26],
  // Most functions run only a few times, and need no inline caches.
  ['--interrupt-budget-for-feedback-allocation=20000', 20, 20],
  ['--interrupt-budget-factor-for-feedback-allocation=64', 20, 20],
  ['--invocation-count-for-feedback-allocation=64', 22, 26],
  // A pause does no harm, so garbage is collected in the way that takes the least work.
  ['--no-parallel-scavenge', 20, 26],
  ['--no-incremental-marking', 22, 26],
];

export function tuneV8(): void {
  const release = parseInt(process.versions.node);
  for (const [flag, first, last] of FLAGS) if (first <= release && release <= last) setFlagsFromString(flag);
}
