// The RoleBasedGroup project's own examples, and the example of the first draft of KEP-8.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { API_SERVER, withApiServer } from '../../test/support/api-server';
import { render } from '../../test/support/precast';
import { measured, testWith } from '../../test/support/programs';

const UPSTREAM = '../shared/upstream';
const EXAMPLES = join(UPSTREAM, 'rbg/examples');
const FILES = readdirSync(EXAMPLES, { recursive: true })
  .filter((file) => file.endsWith('.yaml'))
  .sort();
const REFUSED = 'basic/rbg/patterns/custom-components-pattern.yaml';
const PROFILE = 'deprecated/v1alpha1/pd-disagg/sglang/patio-profile.yaml';
const WORKLOADS = ['Deployment', 'StatefulSet', 'LeaderWorkerSet'];
const DRAFT = readFileSync(join(UPSTREAM, 'rbg/kep-8-example.yaml'), 'utf8');
const INDENTED = DRAFT.split('\n')
  .map((line, index) => (index === 80 || index === 81 ? `  ${line}` : line))
  .join('\n');
const COMPLETE = `${INDENTED.trimEnd()}\n        ib_devices: mlx5_0\n`;

function renderExample(file, ...args) {
  const files = file.endsWith('/sglang-pd.yaml') ? [file, PROFILE] : [file];
  return render([...files.map((each) => join(EXAMPLES, each)), ...args]);
}

const expandable = FILES.filter((file) => file !== REFUSED && file !== PROFILE);

for (const file of expandable) {
  test(`${file} expands`, () => {
    const { status, stderr, objects } = renderExample(file);
    assert.is(status, 0, stderr);
    assert.ok(objects.some(({ kind }) => WORKLOADS.includes(kind)));
    assert.not.ok(objects.some(({ kind }) => kind === 'RoleBasedGroup' || kind === 'RoleBasedGroupSet'));
  });
}

test('custom components are an error, and groupTemplate.metadata is a warning', () => {
  assert.match(renderExample(REFUSED).stderr, /error: .*customComponentsPattern/);
  assert.match(renderExample('basic/rbgs/rbgs-base.yaml').stderr, /warning: .*groupTemplate\.metadata/);
});

test("the draft's example is led to a result, one fault at a time", () => {
  const [printed, indented, complete] = [DRAFT, INDENTED, COMPLETE].map((input) => render(['-'], { input }));
  assert.match(printed.stderr, /:81:\d+: error: .*indent/);
  assert.match(indented.stderr, /:39:\d+: error: .*"prefill".*ib_devices/);
  assert.equal([printed.status, indented.status, complete.status], [1, 1, 0]);
  const { leaderTemplate, workerTemplate } = complete.objects.find(({ kind }) => kind === 'LeaderWorkerSet').spec
    .leaderWorkerTemplate;
  assert.equal(leaderTemplate.spec.containers[0].command.slice(-3), ['mlx5_0', '--port', '30000']);
  assert.equal(workerTemplate.spec.containers[0].command.slice(-3), ['mlx5_0', '--crash-dump-folder', '/log']);
});

function crdsUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.yaml'));
  return files
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .filter((text) => /^kind: CustomResourceDefinition/m.test(text));
}

/** The server checks a LeaderWorkerSet's pods only when they are created, so they are sent as well. */
function withPods(object) {
  const { leaderTemplate, workerTemplate } = object.spec?.leaderWorkerTemplate ?? {};
  const templates = [leaderTemplate, workerTemplate].filter(Boolean);
  return [
    object,
    ...templates.map((template) => ({ apiVersion: 'v1', kind: 'PodTemplate', metadata: { name: 'pod' }, template })),
  ];
}

testWith(API_SERVER, 'a real API server accepts the output', () =>
  withApiServer(async (server) => {
    server.installCrds(['lws', 'volcano'].flatMap((name) => crdsUnder(join(UPSTREAM, name))).join('\n---\n'));
    const outputs = [...expandable.map((file) => renderExample(file)), render(['-'], { input: COMPLETE })];
    const volcano = render(['-', join(EXAMPLES, 'basic/rbg/scheduling/volcano-gang.yaml'), '--only', 'role-groups'], {
      input:
        '{apiVersion: precast.dev/v1alpha1, kind: Precast, metadata: {name: p}, spec: {roleGroups: {schedulerName: volcano}}}',
    });
    assert.ok(
      volcano.objects.some(({ apiVersion }) => apiVersion === 'scheduling.volcano.sh/v1beta1'),
      volcano.stderr,
    );
    const [unserved, counts] = [new Set(), { sent: 0 }];
    for (const object of [...outputs, volcano].flatMap(({ objects }) => objects).flatMap(withPods)) {
      const base = `/${object.apiVersion === 'v1' ? 'api' : 'apis'}/${object.apiVersion}`;
      const discovery = await server.call('GET', base).catch(() => undefined);
      const resource = discovery?.body.resources?.find(({ kind, name }) => kind === object.kind && !name.includes('/'));
      if (!resource) {
        unserved.add(`${object.kind}.${object.apiVersion.split('/')[0]}`);
        continue;
      }
      const path = `${base}${resource.namespaced ? '/namespaces/default' : ''}/${resource.name}?dryRun=All&fieldValidation=Strict`;
      const { status, body } = await server.call('POST', path, {
        ...object,
        metadata: { ...object.metadata, namespace: undefined },
      });
      assert.is(status, 201, `${object.kind} ${object.metadata.name}: ${body.message}`);
      counts.sent++;
    }
    assert.equal([...unserved].sort(), [
      'PodGroup.scheduling.x-k8s.io',
      'RoleBasedGroupScalingAdapter.workloads.x-k8s.io',
    ]);
    measured(
      `kube-apiserver accepts all ${counts.sent} objects and pod templates made from ${expandable.length} examples and the draft's`,
    );
  }),
);

test.run();
