// The `precast` executable.
import { setFlagsFromString } from 'node:v8';
import { loadBundle } from './bundle-loader';

const { bundle } = loadBundle(__dirname);

// V8 optimises for a process that runs for hours: in a run of seconds, its compiler took a third of all the CPU time.
// Flags are set only now, since a code cache is tied to them, and only here, since a library must leave them alone.
setFlagsFromString('--no-turbo-inlining');
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=500000');

process.exitCode = bundle.runCommandLine(process.argv.slice(2));
