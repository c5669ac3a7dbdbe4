// The launcher, on a copy of dist/ whose cache is damaged, stale or missing.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT, scratchFolder } from '../support/files';
import { runProgram } from '../support/programs';

const OBJECT = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n';
const RENDERED = { status: 0, stdout: `---\n${OBJECT}`, stderr: '' };

/** V8 takes a cache only under the flags that it was made with, so one more stands for another release of Node. */
const OTHER_NODE = ['--max-old-space-size=1234'];

const SHIPPED = readdirSync(join(ROOT, 'dist')).filter((name) => /^[\w-]+\.(?:js|cache)$/.test(name));

function installed() {
  const folder = scratchFolder();
  for (const name of SHIPPED) cpSync(join(ROOT, 'dist', name), join(folder, name));
  const run = (args, flags = []) => {
    const command = [...flags, join(folder, 'precast.js'), ...args];
    const { status, stdout, stderr } = runProgram(process.execPath, command, { input: OBJECT });
    return { status, stdout, stderr };
  };
  return {
    folder,
    run,
    render: (flags) => run(['render', '-'], flags),
    read: (name) => readFileSync(join(folder, name)),
    change: (name, edit) => writeFileSync(join(folder, name), edit(readFileSync(join(folder, name)))),
    learnt: (stem = 'bundle') => readdirSync(folder).filter((name) => new RegExp(`^${stem}\\.\\d`).test(name)),
  };
}

const scrambled = (bytes) => bytes.map((byte, index) => (index > 1000 && index % 97 === 0 ? ~byte : byte));

test('the Node that built the cache takes it, and writes nothing', () => {
  const { render, learnt } = installed();
  assert.equal(render(), RENDERED);
  assert.equal(learnt(), []);
});

const DAMAGES = {
  scrambled,
  'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
  empty: () => '',
};

for (const [name, damage] of Object.entries(DAMAGES)) {
  test(`a cache that is ${name} is passed over`, () => {
    const { render, change, learnt } = installed();
    change('bundle.cache', damage);
    assert.equal(render(), RENDERED);
    change(learnt()[0], damage);
    assert.equal(render(), RENDERED);
  });
}

test('a bundle that is changed and keeps its length runs as it now is', () => {
  const { render, change } = installed();
  assert.equal(render(OTHER_NODE), RENDERED);
  change('bundle.js', (code) => code.toString().replaceAll('return`---\n${', 'return`+++\n${'));
  for (const flags of [[], OTHER_NODE]) assert.is(render(flags).stdout, `+++\n${OBJECT}`);
});

test('another Node learns from its first five runs, and then only reads', () => {
  const { run, render, read, learnt } = installed();
  run(['--version'], OTHER_NODE);
  const [own] = learnt();
  const first = read(own);
  for (let count = 2; count <= 5; count++) assert.equal(render(OTHER_NODE), RENDERED);
  const settled = read(own);
  assert.ok(settled.length > 1.1 * first.length);
  assert.is(run(['check', join(ROOT, 'examples/platform')], OTHER_NODE).status, 0);
  assert.ok(read(own).equals(settled));
  assert.equal(learnt(), [own]);
});

test('a cache that cannot be written costs nothing else, and leaves nothing behind', () => {
  const { folder, render, learnt } = installed();
  render(OTHER_NODE);
  const [own] = learnt();
  rmSync(join(folder, own));
  mkdirSync(join(folder, own));
  assert.equal(render(OTHER_NODE), RENDERED);
  assert.equal(learnt(), [own]);
});

test('a library is read only when it is needed, and has a cache of its own', () => {
  const { folder, run, render, change, learnt } = installed();
  // The place of a finding takes the full parser.
  const faulty = scratchFolder({ 'a.yaml': `${OBJECT}wrong: 1\n` });
  const sound = run(['check', faulty]);
  assert.match(sound.stdout, /a\.yaml:5:1: error/);
  assert.equal(learnt('.*'), []);
  change('js-yaml.cache', scrambled);
  assert.equal(run(['check', faulty]), sound);
  assert.is(learnt('js-yaml').length, 1);
  for (const name of SHIPPED.filter((each) => !/^(?:bundle|precast)\./.test(each))) rmSync(join(folder, name));
  assert.equal(render(), RENDERED);
});

test('a library that is missing fails the run that needs it', () => {
  const { folder, run } = installed();
  const queue =
    'apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: q}\nspec: {clusterQueue: Bad_Name}\n';
  rmSync(join(folder, 're2.js'));
  const { status, stderr } = run(['check', scratchFolder({ 'a.yaml': queue })]);
  assert.is(status, 1);
  assert.match(stderr, 're2.js');
});

test('the code has only ASCII, since the launcher reads it as Latin-1', () => {
  for (const name of SHIPPED.filter((each) => each.endsWith('.js'))) {
    assert.not.match(readFileSync(join(ROOT, 'dist', name), 'latin1'), /[\x80-\xff]/, name);
  }
});

test.run();
