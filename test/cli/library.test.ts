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

test.run();
