import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allRules } from '../functions/plan';
import { generatedFiles } from '../scripts/generated-files';
import { ROOT } from './support/files';

for (const [path, text] of Object.entries(generatedFiles())) {
  test(`${path} equals the code`, () =>
    assert.fixture(readFileSync(join(ROOT, path), 'utf8'), text, 'Run `npm run generate`.'));
}

test('no two rules share an id', () => {
  const ids = allRules().map(({ id }) => id);
  assert.equal(ids, [...new Set(ids)]);
});

test.run();
