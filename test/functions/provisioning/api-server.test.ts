import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { API_SERVER, withApiServer } from '../../support/api-server';
import { testWith } from '../../support/programs';
import { checkOnServer, isCrd, renderExample, toStream } from '../../support/provisioning';

testWith(API_SERVER, 'the output applies with the emitted CRD, and grants the autoscaler exactly its rights', () =>
  withApiServer(async (server) => {
    server.installCrds(toStream(renderExample('direct').filter(isCrd)));
    await checkOnServer(server);

    const as = (account) => `--as=system:serviceaccount:kube-system:${account}`;
    const rightsOf = (account) =>
      server
        .kubectl(['auth', 'can-i', '--list', '--no-headers', '-n', 'training', as(account)])
        .split('\n')
        .map((line) => line.trim().replace(/\s+/g, ' '));
    const everyone = rightsOf('nobody');
    assert.equal(
      rightsOf('cluster-autoscaler')
        .filter((line) => !everyone.includes(line))
        .sort(),
      [
        'podtemplates [] [] [get list watch]',
        'provisioningrequests.autoscaling.x-k8s.io [] [] [get list watch update patch]',
        'provisioningrequests.autoscaling.x-k8s.io/status [] [] [get list watch update patch]',
      ],
    );
    const can = (verb) =>
      server.tryKubectl(['auth', 'can-i', verb, 'provreq', '-A', as('cluster-autoscaler')]).stdout.trim();
    assert.equal(['list', 'create', 'delete'].map(can), ['yes', 'no', 'no']);
  }),
);

test.run();
