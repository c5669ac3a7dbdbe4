import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Configs } from 'kpt-functions/dist/src/types.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PIPELINE } from '../../functions/pipeline';
import { settingsKeyOf } from '../../functions/settings-schema';
import * as library from '../../index';
import { ROOT, scratchFolder } from '../support/files';
import { settings } from '../support/precast';

const queue = (spec) => ({ apiVersion: 'scheduling.volcano.sh/v1beta1', kind: 'Queue', metadata: { name: 'q' }, spec });

test('every function is exported, plain and as a KptFunc', () => {
  for (const key of PIPELINE.map(settingsKeyOf)) {
    assert.equal(library[key]([]), { ok: true, items: [], findings: [] });
    assert.type(library[`${key}KptFunc`].usage, 'string');
  }
});

test('render gives objects and text, or after an error neither', () => {
  const { objects, yaml } = library.render('examples/platform', { cwd: ROOT });
  assert.is(yaml, readFileSync(join(ROOT, 'examples/rendered/platform.yaml'), 'utf8'));
  assert.is(objects[0].kind, 'Namespace');
  const failed = library.render('.', { cwd: scratchFolder({ 'a.yaml': 'kind: A\n' }) });
  assert.equal([failed.ok, Object.keys(failed), failed.findings[0].place.file], [false, ['ok', 'findings'], 'a.yaml']);
});

test('a function takes its own settings, and leaves its input alone', () => {
  const input = queue({});
  assert.equal(library.volcanoQueues([input]).items, [queue({ weight: 1, reclaimable: true })]);
  assert.equal(input, queue({}));
  assert.match(library.volcanoQueues([input], { maxDepth: 1 }).findings[0].message, 'Unknown setting');
});

test("a KptFunc works on the SDK's Configs", async () => {
  const sound = new Configs([queue({})], settings({}));
  await library.allKptFunc(sound);
  assert.equal(sound.getAll(), [queue({ weight: 1, reclaimable: true })]);
  const broken = new Configs([queue({ parent: 'nowhere' })]);
  await library.volcanoQueuesKptFunc(broken);
  assert.equal(broken.getAll(), [queue({ parent: 'nowhere' })]);
  assert.equal(
    broken.getResults().map(({ severity, field }) => [severity, field]),
    [['error', { path: 'spec.parent' }]],
  );
});

test('a wrong option throws, since strict or a guard would be lost with it', () => {
  assert.throws(() => library.render('.', { stict: true }), /Did you mean "strict"/);
  assert.throws(() => library.render('.', { namespace: 'A_b' }), /namespace must/);
  assert.ok(library.render('app', { cwd: join(ROOT, 'examples/argocd'), context: 'cluster', only: 'all' }).ok);
});

test("a client library's dates and undefined keys are read as JSON would write them", () => {
  const metadata = { name: 'a', creationTimestamp: new Date(0), labels: undefined };
  const { findings, items } = library.all([{ apiVersion: 'v1', kind: 'Namespace', metadata }]);
  assert.equal([findings, items[0].metadata], [[], { name: 'a', creationTimestamp: '1970-01-01T00:00:00.000Z' }]);
});

test('changing a result does not change the next one', () => {
  const role = () => library.provisioning([], { subjects: ['User:a'], crd: 'assume' }).items[0];
  role().rules[0].verbs.push('delete');
  assert.not(role().rules[0].verbs.includes('delete'));
});

test.run();
