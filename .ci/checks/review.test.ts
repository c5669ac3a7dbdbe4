// The review commands, built, in a git repository made from the sample platform.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readFiles } from '../../test/support/files';
import { sarifFaults, xmlElements } from '../../test/support/formats';
import { precast } from '../../test/support/precast';
import { replaceIn, repository } from '../../test/support/repository';

const FILES = readFiles('../shared/platform');

/** Commits the platform, makes one edit, and gives a way to run precast there. */
function edited(...edit) {
  const cwd = repository(FILES);
  if (edit.length > 0) replaceIn(cwd, ...edit);
  return (...args) => precast([...args, '.'], { cwd });
}

test("the LimitRange decorator's memory changes 3 LimitRanges and nothing else", () => {
  const run = edited('policy/decorators.yaml', '128Mi', '200Mi');
  const { changes } = JSON.parse(run('diff', '--base', 'HEAD', '--format', 'json').stdout);
  const fields = [{ action: 'changed', path: 'spec.limits[0].min.memory', before: '128Mi', after: '200Mi' }];
  assert.equal(
    changes.map((change) => [change.action, change.resourceRef.kind, change.resourceRef.namespace, change.fields]),
    ['llm', 'sandbox', 'shop'].map((namespace) => ['changed', 'LimitRange', namespace, fields]),
  );
  assert.match(run('diff', '--base', 'HEAD').stdout, 'decorate-namespaces-with-limitranges: 3 LimitRanges changed');
  assert.equal(
    ['2', '3'].map((most) => run('diff', '--base', 'HEAD', '--max-changes', most).status),
    [1, 0],
  );
});

test('deleting the Queue engineering fails check --base HEAD', () => {
  assert.is(edited()('check', '--base', 'HEAD').status, 0);
  const { status, stdout } = edited('queues/volcano.yaml', /^[^]*?---\n/, '')('check', '--base', 'HEAD');
  assert.is(status, 1);
  assert.match(stdout, /engineering.* deleted/);
});

test('a misspelt field gives valid SARIF and JUnit with its file and line', () => {
  const run = edited('teams/shop.yaml', 'replicas: 3', 'replcas: 3');
  const line = FILES['teams/shop.yaml'].split('\n').indexOf('  replicas: 3') + 1;
  const log = JSON.parse(run('check', '--format', 'sarif').stdout);
  assert.equal(sarifFaults(log), []);
  assert.equal(
    log.runs[0].results.filter(({ level }) => level === 'error').map(({ locations }) => locations[0].physicalLocation),
    [{ artifactLocation: { uri: 'teams/shop.yaml' }, region: { startLine: line, startColumn: 3 } }],
  );
  const elements = xmlElements(run('check', '--format', 'junit').stdout);
  const failing = elements[elements.findIndex(({ tag }) => tag === 'failure') - 1];
  assert.equal([failing.file, failing.line], ['teams/shop.yaml', String(line)]);
});

test('explain Namespace/sandbox says that it lacks the label pool', () => {
  const { status, stdout } = edited()('explain', 'Namespace/sandbox');
  assert.is(status, 0);
  assert.match(stdout, 'lacks the label pool');
});

test.run();
