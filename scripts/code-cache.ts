// Run by build.ts in a plain Node process, as the launcher is: V8 refuses a cache made under other flags.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { loadBundle } from '../bin/bundle-loader';

const FLEET = '.generated/warm-up';
const COPIES = 50;
const POD_SECURITY = '    pod-security.kubernetes.io/enforce: baseline\n';

/** A cache holds the functions that have been compiled, so the usual work is done first. It does not matter if some fails. */
const USUAL_WORK = [
  `render ${FLEET}`,
  'render examples/inference/base',
  'render examples/kustomize/production',
  'render examples/decorators/per-object',
  'render examples/decorators/per-namespace',
  'render examples/argocd/app',
  'check examples/kpt/teams',
];

/** The example with many more teams. A cache notes which functions ran often, and V8 does not interpret those again. */
function writeFleet(): void {
  rmSync(FLEET, { recursive: true, force: true });
  cpSync('examples/platform', FLEET, { recursive: true });
  for (const team of ['assistant', 'search']) {
    const text = readFileSync(`${FLEET}/teams/${team}.yaml`, 'utf8').replace('  labels:\n', `$&${POD_SECURITY}`);
    for (let copy = 1; copy <= COPIES; copy++) {
      writeFileSync(`${FLEET}/teams/${team}-${copy}.yaml`, text.replaceAll(`: ${team}\n`, `: ${team}-${copy}\n`));
    }
  }
}

async function shipCaches(libraries: readonly string[]): Promise<void> {
  const { bundle, load, files } = loadBundle('dist');
  for (const line of USUAL_WORK) await bundle.runCommandLine(line.split(' '));
  for (const library of libraries) load(`./${library}`);
  for (const file of files.values()) file.ship();
}

writeFleet();
void shipCaches(process.argv.slice(2));
