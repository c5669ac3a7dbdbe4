// Objects for the tests of provisioning, and what a real API server must make of its output.
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { ROOT } from './files';
import { render } from './precast';
import { object, settledRun } from './scheduling';

export const ATOMIC = 'best-effort-atomic-scale-up.autoscaling.x-k8s.io';
export const CLASS = 'precast.dev/provisioning-class';
export const CONSUME = 'precast.dev/provisioning-consume';
export const CONSUMED = 'autoscaling.x-k8s.io/consume-provisioning-request';
export const FLAG = '--enable-provisioning-requests';
export const IMAGE = 'registry.k8s.io/autoscaling/cluster-autoscaler';
export const EXAMPLES = join(ROOT, 'examples/provisioning');

export const provision = ({ config, ...input }) =>
  settledRun('provisioning', { ...input, config: { crd: 'assume', ...config } });

export const pod = (container = {}) => ({ spec: { containers: [{ name: 'main', image: 'app:1', ...container }] } });

const API_VERSIONS = { Job: 'batch/v1', CronJob: 'batch/v1', LeaderWorkerSet: 'leaderworkerset.x-k8s.io/v1' };

/** A workload that asks for a request. */
export function workload(kind, spec = {}, annotations = {}) {
  const metadata = { name: 'train', namespace: 'ml', annotations: { [CLASS]: ATOMIC, ...annotations } };
  return object(API_VERSIONS[kind] ?? 'apps/v1', kind, metadata, { spec: { template: pod(), ...spec } });
}

export function autoscaler(container = {}, podSpec = { serviceAccountName: 'scaler' }) {
  const { spec } = pod({ image: `${IMAGE}:v1.34.2`, command: ['./cluster-autoscaler'], ...container });
  const metadata = { name: 'scaler', namespace: 'kube-system' };
  return object('apps/v1', 'Deployment', metadata, { spec: { template: { spec: { ...spec, ...podSpec } } } });
}

export function request(spec = {}) {
  return object(
    'autoscaling.x-k8s.io/v1',
    'ProvisioningRequest',
    { name: 'burst', namespace: 'ml' },
    {
      spec: { provisioningClassName: ATOMIC, podSets: [{ podTemplateRef: { name: 'gpu' }, count: 2 }], ...spec },
    },
  );
}

export const CLAIMING_SET = workload('StatefulSet', {
  template: {
    spec: {
      initContainers: [{ name: 'format', image: 'app:1', volumeDevices: [{ name: 'raw', devicePath: '/dev/raw' }] }],
      containers: [
        {
          name: 'main',
          image: 'app:1',
          volumeMounts: [
            { name: 'data', mountPath: '/data' },
            { name: 'tmp', mountPath: '/tmp' },
          ],
        },
      ],
      volumes: [{ name: 'tmp', emptyDir: {} }],
    },
  },
  volumeClaimTemplates: [{ metadata: { name: 'data' } }, { metadata: { name: 'raw' } }],
});

export const toStream = (objects) => objects.map((each) => toYaml(each)).join('---\n');
export const isCrd = ({ kind }) => kind === 'CustomResourceDefinition';

export function renderExample(name) {
  const { status, stderr, objects } = render([join(EXAMPLES, name)]);
  assert.is(status, 0, stderr);
  return objects;
}

export const applyStrictly = (server, objects) =>
  server.kubectl(['apply', '--validate=strict', '-f', '-'], toStream(objects));

const sets = (length, count = 1) => Array.from({ length }, () => ({ podTemplateRef: { name: 'gpu' }, count }));
const parameters = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`p${index}`, 'x']));

/** Specs on both sides of each limit of the CRD, and whether it admits them. */
export const LIMIT_PROBES = [
  [{ podSets: sets(32) }, true],
  [{ podSets: sets(33) }, false],
  [{ podSets: [] }, false],
  [{ podSets: sets(1, 2 ** 31) }, true],
  [{ podSets: sets(1, 0) }, false],
  [{ podSets: sets(1, '2') }, false],
  [{ podSets: [{ count: 1 }] }, false],
  [{ parameters: parameters(100) }, true],
  [{ parameters: parameters(101) }, false],
  [{ parameters: { a: '🙂'.repeat(255) } }, true],
  [{ parameters: { a: 'x'.repeat(256) } }, false],
  [{ parameters: { a: 1 } }, false],
  [{ provisioningClassName: 'Not_A_Name' }, false],
  [{ provisioningClassName: undefined }, false],
];

/** With a ProvisioningRequest CRD installed: the output applies, and the CRD admits what the guards admit. */
export async function checkOnServer(server) {
  const objects = renderExample('direct').filter((each) => !isCrd(each));
  applyStrictly(server, objects);
  const made = provision({ items: [CLAIMING_SET] }).items.filter(({ kind }) => kind !== 'StatefulSet');
  applyStrictly(server, [object('v1', 'Namespace', { name: 'ml' }), ...made]);

  const requests = (where) => `/apis/autoscaling.x-k8s.io/v1/namespaces/${where}/provisioningrequests`;
  for (const [spec, admitted] of LIMIT_PROBES) {
    const { status } = await server.call('POST', `${requests('ml')}?dryRun=All`, request(spec));
    assert.is(status, admitted ? 201 : 422, JSON.stringify(spec));
  }
  const [live] = (await server.call('GET', requests('training'))).body.items;
  assert.is(live.spec.podSets[0].count, 16);
  live.spec.podSets[0].count = 17;
  assert.is((await server.call('PUT', `${requests('training')}/${live.metadata.name}`, live)).status, 422);
}
