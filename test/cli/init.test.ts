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

  test(`init ${host} keeps what the user wrote`, () => {
    const cwd = copyOfExample('platform');
    writeFiles(cwd, { [file]: '# mine\n', 'mine.yaml': toYaml(settings({ strict: true })) });
    succeeded(inProcess(['init', host], { cwd }));
    const files = readFiles(cwd);
    assert.match(files[file], /^# mine$/m);
    assert.match(files['mine.yaml'], 'strict: true');
    assert.is(files['precast.yaml'], undefined);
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
