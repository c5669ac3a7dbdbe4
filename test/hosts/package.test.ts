// precast as users get it, by the commands of docs/guides/install.md: a clone, a tarball and a git URL.
import { copyFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { lazy } from '../../lib/lazy';
import { blocksUnder, freshCheckout, newcomersEnv } from '../support/checkout';
import { ROOT, scratchFolder, writeFiles } from '../support/files';
import { copyOfExample } from '../support/hosts';
import { findProgram, outputOf, runProgram, testWith } from '../support/programs';

const EXPECTED = readFileSync(join(ROOT, 'examples/rendered/platform.yaml'), 'utf8');

const CONSUMERS = {
  'use.mjs': "import { render } from 'precast';\nprocess.stdout.write(render(process.argv[2]).yaml);\n",
  'use.cjs': "process.stdout.write(require('precast').render(process.argv[2]).yaml);\n",
  'use.ts': `import { all, localQueues, render } from 'precast';
all([], { decorators: {}, roleGroups: {}, localQueues: {}, volcanoQueues: {}, provisioning: {}, validate: {} });
const result = render('.');
export const kinds: string[] = result.ok ? result.objects.map((object) => object.kind) : [];
// @ts-expect-error: the settings are typed.
localQueues([], { localQueueName: 1 });
`,
};

const [LINK, LINK_BY_HAND] = blocksUnder('install.md', 'From a clone');
const [PACK, INSTALL_TARBALL] = blocksUnder('install.md', 'From a tarball');
const [INSTALL_FROM_GIT] = blocksUnder('install.md', 'From git');

const sh = (script, cwd, env = newcomersEnv()) => outputOf('sh', ['-ec', script], { cwd, env });

/** Building is slow, so the tests share one clone. */
const clone = lazy(freshCheckout);
const tarball = lazy(() => {
  sh('test -d node_modules || npm ci', clone());
  // Packing need not rebuild, so dist may hold the code cache of another Node that has run there.
  writeFiles(clone(), { 'dist/bundle.1.cache': '', 'dist/js-yaml.1.cache': '' });
  return join(clone(), sh(PACK, clone()).trim().split('\n').at(-1));
});

function assertWorksIn(project, env) {
  const platform = copyOfExample('platform');
  writeFiles(project, CONSUMERS);
  for (const command of ['node_modules/.bin/precast render', 'node use.mjs', 'node use.cjs']) {
    const { stdout, stderr } = runProgram('sh', ['-c', `${command} "$0"`, platform], { cwd: project, env });
    assert.equal({ stdout, stderr }, { stdout: EXPECTED, stderr: '' });
  }
}

testWith(['git'], 'npm start and npm test install and build what they need, and nothing else', () => {
  const timeOf = (path) => statSync(join(clone(), path), { throwIfNoEntry: false })?.mtimeMs;
  const times = () => ({ installed: timeOf('node_modules/.package-lock.json'), built: timeOf('dist/precast.js') });
  assert.is(sh('npm start --silent', clone()), EXPECTED);
  const first = times();
  assert.is(sh('npm start --silent', clone()), EXPECTED);
  assert.equal(times(), first);

  rmSync(join(clone(), 'node_modules'), { recursive: true });
  assert.match(sh('npm test -- test/lib/kubernetes/names.test.ts', clone()), /^[1-9]\d* passed, 0 failed$/m);
  assert.is(times().built, first.built);
});

testWith(['git'], 'a clone gives the command, by npm link or by a link of your own', () => {
  assert.match(sh(LINK, clone()), / in 22 objects\.\n$/);
  const env = { ...newcomersEnv(), HOME: scratchFolder() };
  assert.is(sh(`${LINK_BY_HAND}cd; .local/bin/precast render ${copyOfExample('platform')}`, clone(), env), EXPECTED);
});

testWith(['git'], 'the tarball holds only what users need, and works with its types', () => {
  const wanted =
    /^package\/(?:package\.json|README\.md|LICENSE|schemas\/[\w.-]+\.json|dist\/[\w-]+\.\w+|dist\/types\/.*\.d\.ts)$/;
  const paths = outputOf('tar', ['-tzf', tarball()]).trim().split('\n');
  assert.equal(
    paths.filter((path) => !wanted.test(path)),
    [],
  );
  const project = scratchFolder({ 'package.json': '{}' });
  sh(`npm install ${tarball()}`, project);
  assertWorksIn(project, newcomersEnv());
  const flags = ['--noEmit', '--strict', '--module', 'node16', '--target', 'es2022'];
  const { status, stdout } = runProgram(join(ROOT, 'node_modules/.bin/tsc'), [...flags, 'use.ts'], { cwd: project });
  assert.is(status, 0, stdout);
});

for (const aliases of [{ node: 'node22' }, { node: 'node24' }, { node: 'node26', npm: 'npm12' }]) {
  const programs = Object.values(aliases);
  testWith(['git', ...programs], `the tarball installs offline and works with ${programs.join(' and ')}`, () => {
    const env = { ...newcomersEnv(aliases), npm_config_offline: 'true' };
    const project = scratchFolder({ 'package.json': '{}' });
    assert.match(sh('node --version', project, env), aliases.node.replace('node', 'v'));
    copyFileSync(tarball(), join(project, basename(tarball())));
    assert.match(sh(INSTALL_TARBALL, project, env), /^\d+\.\d+\.\d+$/m);
    assert.is(sh(`precast render ${copyOfExample('platform')}`, project, env), EXPECTED);
    sh(INSTALL_TARBALL.replace(' --global', ''), project, env);
    assertWorksIn(project, env);
  });
}

// npm 12 refuses the most. Outside CI it may be missing, and the npm at hand is tried.
const STRICTEST = findProgram('npm12') && findProgram('node26') ? { node: 'node26', npm: 'npm12' } : {};

testWith(['git'], 'it installs from a git URL', () => {
  const [project, env] = [copyOfExample('platform'), newcomersEnv(STRICTEST)];
  writeFiles(project, { 'package.json': '{}' });
  assert.match(sh(INSTALL_FROM_GIT.replace('URL', `file://${clone()}`), project, env), / in 22 objects\.\n$/);
  assertWorksIn(project, env);
});

testWith(
  ['git'],
  'an edit is built before a test that runs the command, and not before one that runs the source',
  () => {
    sh('test -d node_modules || npm ci', clone());
    // A build that fails at once shows that it was started, without the wait.
    writeFiles(clone(), { 'scripts/build.ts': 'throw new Error("A build began.");' });
    sh('npm test -- test/lib/kubernetes/names.test.ts', clone());
    for (const command of ['npm test -- test/cli/fn.test.ts', 'npm start']) {
      assert.throws(() => sh(command, clone()), /A build began/);
    }
  },
);

test.run();
