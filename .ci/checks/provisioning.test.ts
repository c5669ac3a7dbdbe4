// provisioning against the autoscaler's and Kueue's own files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { API_SERVER, withApiServer } from '../../test/support/api-server';
import { filesUnder, scratchFolder } from '../../test/support/files';
import { inProcess, settings } from '../../test/support/precast';
import { testWith } from '../../test/support/programs';
import { applyStrictly, ATOMIC, checkOnServer, FLAG, provision, renderExample } from '../../test/support/provisioning';
import { kueue } from '../../test/support/scheduling';
import { parseYamlStream } from '../../test/support/yaml';

const UPSTREAM = '../shared/upstream';
const read = (path) => readFileSync(join(UPSTREAM, path), 'utf8');

function renderText(text, provisioning) {
  const cwd = scratchFolder({ 'in.yaml': text, 'precast.json': JSON.stringify(settings({ provisioning })) });
  const { status, stdout, stderr } = inProcess(
    ['render', '--only', 'provisioning', '--config', 'precast.json', 'in.yaml'],
    { cwd },
  );
  assert.is(status, 0, stderr);
  return stdout;
}

const linesOf = (text) => text.split('\n').filter((line) => line !== '---' && line.trim() !== '');
const deploymentIn = (text) => linesOf(text.split(/^---\n/m).find((part) => /^kind: Deployment$/m.test(part)));

for (const file of filesUnder(join(UPSTREAM, 'autoscaler/examples'), '.yaml')) {
  test(`${file} gains one line, keeps its comments, and is then settled`, () => {
    const source = readFileSync(file, 'utf8');
    const first = renderText(source, { crd: 'assume' });
    const isFlag = (line) => line.trim() === `- ${FLAG}=true`;
    assert.is(deploymentIn(first).filter(isFlag).length, 1);
    assert.equal(
      deploymentIn(first).filter((line) => !isFlag(line)),
      deploymentIn(source),
    );
    assert.equal(
      linesOf(source).filter((line) => line.includes('#') && !first.includes(line)),
      [],
    );
    assert.is(parseYamlStream(first).length, parseYamlStream(source).length + 2);
    assert.is(renderText(first, { crd: 'assume' }), first);
    assert.equal(linesOf(renderText(first, { enabled: false })).sort(), linesOf(source).sort());
  });
}

testWith(API_SERVER, "the output applies with upstream's CRDs", () =>
  withApiServer(async (server) => {
    const kueueCrds = filesUnder(join(UPSTREAM, 'kueue/crds'), '.yaml');
    const crds = [
      read('autoscaler/crds/autoscaling.x-k8s.io_provisioningrequests.yaml'),
      ...kueueCrds.map((file) => readFileSync(file, 'utf8')),
    ];
    server.installCrds(crds.join('\n---\n'));
    await checkOnServer(server);
    applyStrictly(server, renderExample('kueue'));

    const check = {
      name: 'old',
      clusterQueues: ['plain', 'bare'],
      provisioningClassName: ATOMIC,
      podSetMergePolicy: 'IdenticalPodTemplates',
      podSetUpdates: { nodeSelector: [{ key: 'example.com/booking', valueFromProvisioningClassDetail: 'booking' }] },
    };
    const items = [
      kueue('ClusterQueue', { name: 'plain' }, { admissionChecks: ['budget'] }, 'v1beta1'),
      kueue('ClusterQueue', { name: 'bare' }, {}, 'v1beta1'),
    ];
    applyStrictly(server, provision({ items, config: { admissionChecks: [check] } }).items);
  }),
);

test.run();
