// The `precast` executable.
import { setFlagsFromString } from 'node:v8';
import { loadBundle } from './bundle-loader';

/**
 * V8 is tuned for processes that run for hours. In a run of seconds its optimising compiler took a third of all the
 * CPU time. Flags come and go, and an unknown one prints an error, so each is set only where it is known to exist.
 */
const FLAGS: readonly (readonly [flag: string, lastNodeVersion: number])[] = [
  ['--max-inlined-bytecode-size=60', 24],
  ['--max-inlined-bytecode-size-cumulative=60', 24],
  ['--no-parallel-scavenge', 24],
  ['--semi-space-growth-factor=16', 22],
  ['--interrupt-budget=500000', 20],
];

const { bundle } = loadBundle(__dirname);

// Only now, since a code cache is tied to the flags, and only here, since a library must leave them alone.
for (const [flag, lastNodeVersion] of FLAGS) {
  if (parseInt(process.versions.node) <= lastNodeVersion) setFlagsFromString(flag);
}

void bundle.runCommandLine(process.argv.slice(2)).then((status) => (process.exitCode = status));
