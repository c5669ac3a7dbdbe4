// Runs every *.test.ts under the given paths (default: test/), each in a process of its own.
import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { filesUnder } from './support/files';

const totals = { passed: 0, failed: 0, skipped: 0 };

function run(file) {
  const options = { env: { ...process.env, NO_COLOR: '1' }, maxBuffer: 2 ** 28 };
  return new Promise((done) => {
    execFile(process.execPath, ['--import', 'tsx', file], options, (error, stdout, stderr) =>
      done({ crashed: error !== null, output: stdout + stderr }),
    );
  });
}

function record(file, { crashed, output }) {
  const count = (label) => Number(new RegExp(`^ +${label}: +(\\d+)`, 'm').exec(output)?.[1] ?? 0);
  const [total, passed] = [count('Total'), count('Passed')];
  const skips = output.match(/^SKIPPED .*/gm) ?? [];
  // uvu exits 0 when a file forgets test.run().
  const empty = total + skips.length === 0;
  const failed = Math.max(total - passed, crashed || empty ? 1 : 0);
  totals.passed += passed;
  totals.failed += failed;
  totals.skipped += skips.length;
  console.log(`${failed > 0 ? 'FAIL' : 'ok  '} ${file} (${empty ? 'ran no test' : `${passed} of ${total}`})`);
  const shown = failed > 0 ? [output] : (output.match(/^SKIPPED .*|MEASURED .*/gm) ?? []);
  for (const text of shown) console.log(text.replace(/^/gm, '     '));
}

async function main(paths) {
  const waiting = paths.flatMap((path) => filesUnder(path, '.test.ts'));
  const worker = async () => {
    for (let file = waiting.shift(); file; file = waiting.shift()) record(file, await run(file));
  };
  await Promise.all(Array.from({ length: Math.min(4, availableParallelism()) }, worker));
  console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
  process.exitCode = totals.failed > 0 || totals.passed + totals.skipped === 0 ? 1 : 0;
}

main(process.argv.length > 2 ? process.argv.slice(2) : ['test']);
