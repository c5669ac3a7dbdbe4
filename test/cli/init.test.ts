import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { readFiles, writeFiles } from '../support/files';
import { copyOfExample, succeeded } from '../support/hosts';
import { inProcess, settings } from '../support/precast';

for (const [host, file, next] of [
  ['kustomize', 'kustomization.yaml', 'kustomize build --enable-alpha-plugins --enable-exec .'],
  ['kpt', 'Kptfile', 'kpt fn render --allow-exec .'],
  ['argocd', 'precast-sidecar/plugin.yaml', 'spec.source.plugin.name'],
]) {
  test(`init ${host} says what is next, and changes nothing that is rendered`, () => {
    const cwd = copyOfExample('platform');
    const before = succeeded(inProcess(['render', '.'], { cwd }));
    assert.match(succeeded(inProcess(['init', host], { cwd })), next);
    assert.ok(readFiles(cwd)[file]);
    assert.is(inProcess(['render', '.'], { cwd }).stdout, before);
  });

  test(`init ${host} overwrites nothing`, () => {
    const cwd = copyOfExample('platform');
    const mine = { [file]: '# mine\n', 'mine.yaml': toYaml(settings({ strict: true })) };
    writeFiles(cwd, mine);
    assert.match(succeeded(inProcess(['init', host], { cwd })), `Kept ${file}`);
    const files = readFiles(cwd);
    assert.equal([files[file], files['mine.yaml'], files['precast.yaml']], [...Object.values(mine), undefined]);
  });
}

test('init kustomize lists a kustomization below it, not the files in that', () => {
  const cwd = copyOfExample('platform');
  writeFiles(cwd, {
    'teams/kustomization.yaml': 'namePrefix: p-\n',
    'teams/more/kustomization.yaml': 'resources: []\n',
  });
  succeeded(inProcess(['init', 'kustomize'], { cwd }));
  assert.match(readFiles(cwd)['kustomization.yaml'], '- queues/volcano.yaml\n- teams\n#');
});

test.run();
