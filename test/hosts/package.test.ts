// precast as users get it: a tarball, a git URL, an image.
import { chmodSync, copyFileSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseYaml } from '../../lib/yaml/read';
import { ROOT, scratchFolder, writeFiles } from '../support/files';
import { copyOfExample } from '../support/hosts';
import { resourceList } from '../support/precast';
import { outputOf, runProgram, testWith } from '../support/programs';

const NOBODY = 65534;
const BUILT = ['node_modules', 'dist', '.generated', '.git', '.programs'];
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

const npm = (args, cwd) => outputOf('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd });

/** Packing rebuilds, so it is done in a copy: other tests are using dist/. */
function copyOfSource() {
  const copy = scratchFolder();
  cpSync(ROOT, copy, { recursive: true, filter: (path) => dirname(path) !== ROOT || !BUILT.includes(basename(path)) });
  return copy;
}

function assertWorksInstalled(from) {
  const [project, platform] = [scratchFolder({ 'package.json': '{}' }), copyOfExample('platform')];
  npm(['install', from], project);
  writeFiles(project, CONSUMERS);
  assert.is(outputOf(join(project, 'node_modules/.bin/precast'), ['render', platform]), EXPECTED);
  for (const script of ['use.mjs', 'use.cjs']) {
    assert.is(outputOf('node', [script, platform], { cwd: project }), EXPECTED);
  }
  return project;
}

test("npm pack's tarball holds only what users need, and works with its types", () => {
  const source = copyOfSource();
  npm(['ci'], source);
  const [{ filename, files }] = JSON.parse(npm(['pack', '--json', '--silent'], source));
  const wanted = /^(?:package\.json|README\.md|LICENSE|schemas\/[\w.-]+\.json|dist\/[^/]+|dist\/types\/.*\.d\.ts)$/;
  assert.equal(
    files.map(({ path }) => path).filter((path) => !wanted.test(path)),
    [],
  );
  const project = assertWorksInstalled(join(source, filename));
  const flags = ['--noEmit', '--strict', '--module', 'node16', '--target', 'es2022'];
  const { status, stdout } = runProgram(join(ROOT, 'node_modules/.bin/tsc'), [...flags, 'use.ts'], { cwd: project });
  assert.is(status, 0, stdout);
});

testWith(['git'], 'it installs from a git URL', () => {
  const cwd = copyOfSource();
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'test']]) outputOf('git', args, { cwd });
  assertWorksInstalled(`git+file://${cwd}`);
});

test('the files that the Dockerfile copies run a function as nobody, from a read-only folder', () => {
  const dockerfile = readFileSync(join(ROOT, 'Dockerfile'), 'utf8');
  const image = scratchFolder();
  for (const [, words] of dockerfile.matchAll(/^COPY --from=build (.*)/gm)) {
    const sources = words.split(' ');
    const target = sources.pop();
    for (const source of sources) {
      const path = join(image, target, target.endsWith('/') ? basename(source) : '');
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(source.replace('/source', ROOT), path);
    }
  }
  assert.match(dockerfile, `USER ${NOBODY}`);
  const [entrypoint] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(dockerfile)[1]);
  const queue = { apiVersion: 'scheduling.volcano.sh/v1beta1', kind: 'Queue', metadata: { name: 'q' } };
  // Only root can become another user.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const env = { PATH: `${image}${/^ENV PATH=([^:]*)/m.exec(dockerfile)[1]}:${dirname(process.execPath)}` };
  outputOf('chmod', ['-R', 'a+rX,a-w', image]);
  try {
    const output = outputOf(entrypoint, [], { ...user, env, cwd: image, input: resourceList([queue]) });
    assert.equal(parseYaml(output).items[0].spec, { weight: 1, reclaimable: true });
  } finally {
    chmodSync(image, 0o700);
    outputOf('chmod', ['-R', 'u+w', image]);
  }
});

test.run();
