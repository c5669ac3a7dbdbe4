// The shared platform repository, end to end.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { groupBy } from '../../lib/collections';
import { API_SERVER, withApiServer } from '../../test/support/api-server';
import { filesUnder, readFiles, scratchFolder } from '../../test/support/files';
import { appliedObjects, kpt, kustomizeBuild, succeeded } from '../../test/support/hosts';
import { inProcess, render } from '../../test/support/precast';
import { outputOf, testWith } from '../../test/support/programs';

const PLATFORM = '../shared/platform';
const CRD_FOLDERS = ['kueue/crds', 'volcano/crds', 'autoscaler/crds', 'lws'];

function wiredCopy(host) {
  const folder = scratchFolder();
  cpSync(PLATFORM, folder, { recursive: true });
  outputOf('chmod', ['-R', 'u+w', folder]);
  succeeded(inProcess(['init', host, folder]));
  return folder;
}

test('it renders to 25 objects', () => {
  const { objects } = render([PLATFORM]);
  const counts = [...groupBy(objects, ({ kind }) => kind)].map(([kind, { length }]) => [kind, length]);
  assert.equal(Object.fromEntries(counts), {
    ...{ Namespace: 3, Deployment: 4, Service: 3, ClusterQueue: 2, ResourceFlavor: 1, Queue: 2 },
    ...{ LocalQueue: 2, LimitRange: 3, VerticalPodAutoscaler: 2, Ingress: 1, LeaderWorkerSet: 1, ConfigMap: 1 },
  });
  assert.is(objects.find(({ kind }) => kind === 'Ingress').spec.rules[0].http.paths.length, 2);
  assert.ok(objects.every(({ kind, spec }) => kind !== 'Queue' || spec.reclaimable));
});

testWith(
  ['kustomize', 'kpt'],
  'kustomize and kpt give the same objects, and a second kpt render changes nothing',
  () => {
    const expected = appliedObjects(render([PLATFORM]).stdout);
    assert.equal(appliedObjects(succeeded(kustomizeBuild(wiredCopy('kustomize')))), expected);
    const folder = wiredCopy('kpt');
    succeeded(kpt(['fn', 'render', '--allow-exec'], folder));
    const files = readFiles(folder);
    assert.equal(Object.values(files).flatMap(appliedObjects).sort(), expected);
    succeeded(kpt(['fn', 'render', '--allow-exec'], folder));
    assert.equal(readFiles(folder), files);
  },
);

for (const platform of [PLATFORM, 'examples/platform']) {
  testWith(API_SERVER, `kubectl apply takes ${platform} in the printed order`, async () => {
    const crds = CRD_FOLDERS.flatMap((folder) => filesUnder(join('../shared/upstream', folder), '.yaml'));
    const rendered = render([platform]);
    await withApiServer((server) => {
      server.installCrds(crds.map((file) => readFileSync(file, 'utf8')).join('\n---\n'));
      const created = server.kubectl(['apply', '-f', '-'], succeeded(rendered)).match(/ created$/gm);
      assert.is(created.length, rendered.objects.length);
    });
  });
}

test.run();
