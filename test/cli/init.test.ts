import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { readFiles, scratchFolder, writeFiles } from '../support/files';
import { manifest, namespace } from '../support/findings';
import { copyOfExample, kpt, kustomizeBuild, succeeded } from '../support/hosts';
import { inProcess, settings } from '../support/precast';
import { testWith } from '../support/programs';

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

const WIRED = {
  kustomize: ['kustomization.yaml', '# The platform\nresources: # all of it\n- a.yaml\n', (cwd) => kustomizeBuild(cwd)],
  kpt: [
    'Kptfile',
    '# The platform\napiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata: # all of it\n  name: p\n',
    (cwd) => kpt(['fn', 'render', '--allow-exec', '-o', 'unwrap'], cwd),
  ],
};
const QUEUE = manifest('kueue.x-k8s.io/v1beta2', 'ClusterQueue', 'main', 'spec: {namespaceSelector: {}}');
const OWN_SETTINGS = toYaml(settings({ localQueues: { localQueueName: 'mine' } }));

for (const [host, [file, text, build]] of Object.entries(WIRED)) {
  for (const lineEnd of ['\n', '\r\n']) {
    testWith([host], `init ${host} wires a file that exists, once, with ${JSON.stringify(lineEnd)}`, () => {
      const written = text.replaceAll('\n', lineEnd);
      const cwd = scratchFolder({ [file]: written, 'a.yaml': QUEUE + namespace('a'), 'own.yaml': OWN_SETTINGS });
      assert.match(succeeded(inProcess(['init', host], { cwd })), `Added the wiring to ${file}`);
      const first = readFiles(cwd);
      assert.ok(first[file].startsWith(written) && first[file].endsWith(lineEnd), first[file]);
      succeeded(inProcess(['init', host], { cwd }));
      assert.equal(readFiles(cwd), first);
      assert.match(succeeded(build(cwd)), /kind: LocalQueue[^]*name: mine/);
    });
  }

  test(`init ${host} says so when it cannot amend the file`, () => {
    const cwd = scratchFolder({ [file]: 'a: [\n' });
    assert.match(inProcess(['init', host], { cwd }).stdout, 'precast is not wired yet');
    assert.is(readFiles(cwd)[file], 'a: [\n');
  });
}

test.run();
