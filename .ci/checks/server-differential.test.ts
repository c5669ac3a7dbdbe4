// The server has the upstream CRDs, and precast only its own compact schemas.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { API_SERVER, withApiServer } from '../../test/support/api-server';
import { assertAgreement } from '../../test/support/differential';
import { readFiles } from '../../test/support/files';
import { testWith } from '../../test/support/programs';
import { parseYamlStream } from '../../test/support/yaml';

const UPSTREAM = '../shared/upstream';
const read = (path) => readFileSync(path, 'utf8');

const crds = [
  ...Object.values(readFiles(`${UPSTREAM}/kueue/crds`)),
  ...Object.values(readFiles(`${UPSTREAM}/volcano/crds`)),
  read(`${UPSTREAM}/autoscaler/crds/autoscaling.x-k8s.io_provisioningrequests.yaml`),
  read(`${UPSTREAM}/lws/leaderworkerset.x-k8s.io_leaderworkersets.yaml`),
].join('\n---\n');
const seeds = parseYamlStream(read('test/functions/validate/server/seeds/known-kinds.yaml'));

testWith(API_SERVER, 'the compact schemas refuse what the upstream CRDs refuse, and nothing else', () =>
  withApiServer(async (server) => {
    server.installCrds(crds);
    const { mutants } = await assertAgreement(server, {
      title: 'compact schemas against the upstream CRDs',
      seeds,
      count: 2100,
    });
    assert.ok(mutants >= 1000);
  }),
);

test.run();
