import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { readFiles, scratchFolder, writeFiles } from '../support/files';
import { appliedObjects, copyOfExample, succeeded } from '../support/hosts';
import { inProcess } from '../support/precast';

const renderInto = (cwd) => inProcess(['render', '.', '--out', 'out'], { cwd });
const outFiles = (cwd) => readFiles(join(cwd, 'out'));

function rendered() {
  const cwd = copyOfExample('platform');
  assert.is(succeeded(renderInto(cwd)), '');
  return cwd;
}

test('one file an object, and a second render changes nothing though the folder is inside PATH', () => {
  const cwd = rendered();
  const files = outFiles(cwd);
  const stream = inProcess(['render', '.'], { cwd: copyOfExample('platform') }).stdout;
  assert.equal(Object.values(files).flatMap(appliedObjects).sort(), appliedObjects(stream));
  assert.ok(files['search/deployment.apps_frontend.yaml'] && files['_cluster/namespace_search.yaml']);
  succeeded(renderInto(cwd));
  assert.equal(outFiles(cwd), files);
});

test('its own stale files go, and no other', () => {
  const cwd = rendered();
  const theirs = { 'README.md': 'mine\n', 'search/secret_mine.yaml': 'kind: Secret\n' };
  writeFiles(join(cwd, 'out'), theirs);
  writeFiles(cwd, { 'teams/search.yaml': '', 'teams/playground.yaml': '' });
  succeeded(renderInto(cwd));
  const left = Object.entries(outFiles(cwd)).filter(([path]) => /\bsearch|_search|playground|README/.test(path));
  assert.equal(Object.fromEntries(left), theirs);
  assert.equal(readdirSync(join(cwd, 'out')).sort(), ['README.md', '_cluster', 'assistant', 'search']);
});

for (const [name, change] of Object.entries({
  'an error in the input': { 'bad.yaml': 'a: [\n' },
  "another's file in the way": { 'out/search/service_frontend.yaml': 'mine\n' },
})) {
  test(`after ${name} the folder is as it was`, () => {
    const cwd = rendered();
    writeFiles(cwd, { ...change, 'teams/playground.yaml': '' });
    const before = outFiles(cwd);
    assert.is(renderInto(cwd).status, 1);
    assert.equal(outFiles(cwd), before);
  });
}

test('it never writes through a link', () => {
  const [cwd, elsewhere] = [copyOfExample('platform'), scratchFolder()];
  writeFiles(cwd, { 'out/README.md': '' });
  symlinkSync(elsewhere, join(cwd, 'out/search'));
  assert.is(renderInto(cwd).status, 1);
  assert.equal(readFiles(elsewhere), {});
});

test('awkward names get files of their own, inside the folder', () => {
  const names = ['a:b', 'a-b', 'A-b', '../../up', 'x'.repeat(253)];
  const objects = names.map((name) =>
    toYaml({ apiVersion: 'example.com/v1', kind: 'A', metadata: { name, namespace: '..' } }),
  );
  const cwd = scratchFolder({ 'a.yaml': objects.join('---\n') });
  succeeded(inProcess(['render', '.', '--out', 'out', '--only', 'decorators'], { cwd }));
  assert.is(new Set(Object.keys(outFiles(cwd)).map((path) => path.toLowerCase())).size, names.length);
});

test('a folder of sources that is named for the output is not left out in silence', () => {
  const cwd = copyOfExample('platform');
  const renderOverTeams = () => inProcess(['render', '.', '--out', 'teams', '--strict'], { cwd });
  const before = readFiles(cwd);
  assert.match(renderOverTeams().stderr, /^teams\/assistant.yaml:\d+:1: error: .*manifest-in-output/);
  assert.is(inProcess(['render', 'teams', '--out', './teams/'], { cwd }).status, 2);
  assert.equal(readFiles(cwd), before);
  writeFiles(cwd, { '.krmignore': 'teams\n' });
  succeeded(renderOverTeams());
  assert.not.match(renderInto(rendered()).stderr, 'manifest-in-output');
});

test.run();
