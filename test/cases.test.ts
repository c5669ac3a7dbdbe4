// Runs the case files in test/cases, or those in the files and folders given as arguments.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseYaml } from '../lib/yaml/read';
import { caseFaults } from './support/cases';
import { filesUnder, ROOT } from './support/files';

const paths = process.argv.length > 2 ? process.argv.slice(2) : [join(ROOT, 'test/cases')];

for (const file of paths.flatMap((path) => filesUnder(path, '.yaml'))) {
  test(relative(ROOT, file), () => {
    const faults = caseFaults(parseYaml(readFileSync(file, 'utf8')));
    assert.ok(faults.length === 0, faults.join('\n    '));
  });
}

test.run();
