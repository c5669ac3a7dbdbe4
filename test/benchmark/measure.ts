// CPU time (user + system) of a whole process. Unlike the wall clock, it holds still on a busy machine.
import { join } from 'node:path';
import { scratchFolder } from '../support/files';
import { EXECUTABLE } from '../support/precast';
import { runProgram } from '../support/programs';

const PEAK_HOOK = join(
  scratchFolder({
    'peak.js': "process.on('exit', () => require('fs').writeSync(3, `${process.resourceUsage().maxRSS}`));",
  }),
  'peak.js',
);

/** Returns {seconds, megabytes}. Only precast reports its memory. */
export function measure(command, { stdin = '/dev/null', status = 0 } = {}) {
  const script = 'input=$1; shift; "$@" <"$input" >/dev/null 2>&1; status=$?; times; exit $status';
  const stdio = ['ignore', 'pipe', 'inherit', 'pipe'];
  const result = runProgram('bash', ['-c', script, 'bash', stdin, ...command], { stdio });
  if (result.status !== status) throw new Error(`${command.join(' ')} exited with ${result.status}`);
  const children = [...result.stdout.split('\n')[1].matchAll(/(\d+)m([\d.,]+)s/g)];
  const seconds = children.reduce((sum, [, minutes, rest]) => sum + 60 * minutes + Number(rest.replace(',', '.')), 0);
  return { seconds, megabytes: (Number(result.output[3]) * 1024) / 1e6 };
}

export function precastCommand(...args) {
  return [process.execPath, '--require', PEAK_HOOK, EXECUTABLE, ...args];
}

/** Takes each measurement in turn, several times over, and gives the median of each. */
export function inTurn(runs, measurements) {
  const rounds = Array.from({ length: runs }, () => measurements.map((take) => take()));
  const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
  return measurements.map((_, index) => ({
    seconds: median(rounds.map((round) => round[index].seconds)),
    megabytes: median(rounds.map((round) => round[index].megabytes)),
  }));
}
