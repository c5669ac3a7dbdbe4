// ESLint keeps imports running one way between folders. Only the whole graph shows a cycle within one.
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder, ROOT } from './support/files';

const LOCAL_IMPORT = /(?:^(?:import|export) [^;]*? from |\brequire\()'(\.[^']*)'/gm;

function importGraph() {
  const files = ['cli', 'functions', 'lib', 'scripts'].flatMap((folder) => filesUnder(join(ROOT, folder), '.ts'));
  const importsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(LOCAL_IMPORT)]
      .map(([, path]) => join(dirname(file), path))
      .flatMap((path) => [`${path}.ts`, join(path, 'index.ts')])
      .filter((path) => files.includes(path));
  const named = (file) => relative(ROOT, file);
  return new Map(files.map((file) => [named(file), importsOf(file).map(named)]));
}

function cyclesIn(graph) {
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) {
      cycles.push([...trail.slice(trail.indexOf(file)), file].join(' -> '));
    } else if (!done.has(file)) {
      for (const imported of graph.get(file)) visit(imported, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test('no module imports itself, however indirectly', () => assert.equal(cyclesIn(importGraph()), []));

test('a cycle would be found, through a lazy require too', () => {
  const graph = importGraph();
  graph.get('lib/cel/planner.ts').push('lib/cel/index.ts');
  assert.match(cyclesIn(graph).join('\n'), 'lib/cel/index.ts -> lib/cel/planner.ts');
});

test.run();
