import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fieldLines } from '../../cli/output/changes/field-lines';
import { fieldChanges } from '../../cli/output/changes/fields';
import { isEqual } from '../../lib/json';
import { readFiles, ROOT, scratchFolder, writeFiles } from '../support/files';
import { markdownNodes } from '../support/formats';
import { inProcess } from '../support/precast';
import { configMap, deployment, diffOf, replaceIn, stream } from '../support/repository';

const PLATFORM = join(ROOT, 'examples/platform');

function platformDiff(change, ...args) {
  const cwd = scratchFolder(readFiles(PLATFORM));
  change(cwd);
  return inProcess(['diff', '--base', PLATFORM, '.', ...args], { cwd });
}

const moreMemory = (folder) => replaceIn(folder, 'policy/decorators.yaml', '64Mi', '96Mi');
const named = (...names) => names.map((name) => ({ name }));
const changesOf = (result) => JSON.parse(result.stdout).changes;

const FIELDS = [
  [{ a: { b: 1, c: 2 } }, { a: { b: '1', d: { e: [true] } } }, ['~ a.b 1 -> "1"', '- a.c 2', '+ a.d {e: [true]}']],
  [{ a: { 'x/y~z': null } }, { a: { 'x/y~z': '' } }, ['~ a[x/y~z] null -> ""']],
  [{ a: [] }, { a: {} }, ['~ a [] -> {}']],
  [{ a: 2n ** 60n }, { a: 2n ** 60n + 1n }, ['~ a 1152921504606846976 -> 1152921504606846977']],
  [{ ['__proto__']: 1 }, { ['__proto__']: 2, hasOwnProperty: 3 }, ['~ __proto__ 1 -> 2', '+ hasOwnProperty 3']],
  [{ env: named('A', 'B') }, { env: named('C', 'A', 'B') }, ['+ env[name=C] {name: C}']],
  [{ env: named('A', 'B') }, { env: named('B', 'A') }, ['~ env reordered: [A, B] -> [B, A]']],
  [{ env: named('A', 'A') }, { env: [{ name: 'A' }, { name: 'A', value: 'x' }] }, ['+ env[1].value x']],
  [
    { volumeMounts: [{ name: 'a', mountPath: '/a' }] },
    { volumeMounts: [{ name: 'b', mountPath: '/a' }] },
    ['~ volumeMounts[mountPath=/a].name a -> b'],
  ],
  [
    { ports: [{ port: 80 }, { port: 81 }] },
    { ports: [{ port: 81, targetPort: 1 }] },
    ['+ ports[port=81].targetPort 1', '- ports[port=80] {port: 80}'],
  ],
  [{ args: ['a', 'b', 'c'] }, { args: ['x', 'a', 'b', 'c'] }, ['+ args[0] x']],
  [{ args: ['a', 'b', 'c'] }, { args: ['b', 'c', 'x'] }, ['+ args[2] x', '- args[0] a']],
  [{ args: ['-t', 4, '-d', 4] }, { args: ['-t', 8, '-d', 4] }, ['~ args[1] 4 -> 8']],
  [{ args: ['-t', 2, '-d', 4] }, { args: ['-t', 4, '-d', 8] }, ['~ args[1] 2 -> 4', '~ args[3] 4 -> 8']],
  [{ rules: [{ a: 1 }, { b: 1 }] }, { rules: [{ b: 1 }, { a: 1 }] }, ['~ rules reordered: [0, 1] -> [1, 0]']],
  [{ file: 'a\nb\nc\n' }, { file: 'a\nB\nc\nd\n' }, ['~ file', '-   2 | b', '+   2 | B', '+   4 | d']],
  [{ a: `${'x'.repeat(500)}1` }, { a: `${'x'.repeat(500)}2` }, [`~ a ...${'x'.repeat(30)}1 -> ...${'x'.repeat(30)}2`]],
];

for (const [before, after, expected] of FIELDS) {
  test(expected.join('; '), () => {
    const lines = fieldChanges(before, after).flatMap((change) => fieldLines(change, false));
    assert.equal(
      lines.map(({ mark, text }) => `${mark} ${text}`),
      expected,
    );
  });
}

test('no difference between two short lists goes unreported', () => {
  const grown = (lists) => lists.flatMap((list) => ['a', 'b', 'c'].map((item) => [...list, item]));
  const lists = [[[]], grown([[]]), grown(grown([[]])), grown(grown(grown([[]])))].flat();
  for (const shape of [(list) => list, (list) => named(...list), (list) => `${list.join('\n')}\n`]) {
    for (const [before, after] of lists.flatMap((a) => lists.map((b) => [{ env: shape(a) }, { env: shape(b) }]))) {
      const lines = fieldChanges(before, after).flatMap((change) => fieldLines(change, false));
      assert.is(
        lines.some(({ text }) => text !== 'env'),
        !isEqual(before, after),
        JSON.stringify([before, after]),
      );
    }
  }
});

test('equal changes are told once, under their cause', () => {
  const { status, stdout } = platformDiff(moreMemory);
  assert.is(status, 0);
  assert.equal(stdout.split('\n').slice(0, 4), [
    '~ decorator default-requests: 3 LimitRanges changed',
    '    assistant/default-requests, playground/default-requests and search/default-requests',
    '    ~ spec.limits[0].defaultRequest.memory 64Mi -> 96Mi',
    '',
  ]);
  assert.match(stdout, /\n0 added, 3 changed, 0 removed, \d+ unchanged\.\n$/);
});

test('a comment, a moved file and the order of keys are no change', () => {
  const { stdout } = platformDiff((folder) => {
    replaceIn(folder, 'teams/playground.yaml', /[^]*/, '');
    writeFiles(folder, { 'moved.yaml': '# Moved.\nmetadata: {name: playground}\nkind: Namespace\napiVersion: v1\n' });
  });
  assert.match(stdout, /^No changes in \d+ objects\.\n$/);
});

test("a role's variable shows in its workload, whose pods restart", () => {
  const change = (folder) => replaceIn(folder, 'teams/assistant.yaml', 'phase: decode', 'phase: both');
  assert.equal(changesOf(platformDiff(change, '--format=json')), [
    {
      action: 'changed',
      resourceRef: { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'chat-decode', namespace: 'assistant' },
      cause: 'RoleBasedGroup assistant/chat',
      fields: [
        {
          action: 'changed',
          path: 'spec.template.spec.containers[name=server].args[0]',
          before: '--phase=decode',
          after: '--phase=both',
        },
      ],
      hazards: [{ type: 'restart', message: 'Pods will restart.' }],
    },
  ]);
});

test('the same change in many files is one group', () => {
  const files = (side, key) =>
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${side}/${n}.yaml`, stream(configMap(`c${n}`, { key }))]));
  const cwd = scratchFolder({ ...files('old', 'a'), ...files('new', 'b') });
  const diff = (...args) => inProcess(['diff', '--base', 'old', 'new', ...args], { cwd }).stdout;
  assert.match(diff(), '~ 6 files: 6 ConfigMaps changed\n    c1, c2, c3, c4, c5 and 1 more\n');
  assert.match(diff('--all'), 'c1, c2, c3, c4, c5 and c6\n');
});

test('objects with only a generateName match by it', () => {
  const unnamed = (generateName) => ({ ...configMap(), metadata: { generateName } });
  const { stdout } = diffOf([unnamed('a-'), unnamed('b-')], [unnamed('b-')]);
  assert.is(stdout, '- old/all.yaml: ConfigMap a- removed\n\n0 added, 0 changed, 1 removed, 1 unchanged.\n');
});

const object = (apiVersion, kind, spec) => ({ apiVersion, kind, metadata: { name: 'x' }, spec });
const clusterQueue = (...resources) =>
  object('kueue.x-k8s.io/v1beta2', 'ClusterQueue', { resourceGroups: [{ flavors: [{ name: 'spot', resources }] }] });
const queue = (spec) => object('scheduling.volcano.sh/v1beta1', 'Queue', spec);
const cpu = (nominalQuota, borrowingLimit) => ({ name: 'cpu', nominalQuota, borrowingLimit });
const memory = (amount) => deployment({ resources: { requests: { memory: amount } } });

const HAZARDS = [
  ['a new image', deployment(), deployment({ image: 'web:2' }), ['restart']],
  [
    'variables in another order',
    deployment({ env: named('A', 'B') }),
    deployment({ env: named('B', 'A') }),
    ['restart'],
  ],
  ['more replicas', deployment(), deployment({}, { replicas: 5 }), []],
  ['a new image with no pods', deployment({}, { replicas: 0 }), deployment({ image: 'web:2' }, { replicas: 0 }), []],
  ['the same amount spelt anew', memory('1Gi'), memory('1024Mi'), []],
  ['a new selector', deployment(), deployment({}, {}, { app: 'shop' }), ['immutable', 'restart']],
  ['less nominal quota', clusterQueue(cpu(2)), clusterQueue(cpu('1500m')), ['lower-quota']],
  ['more nominal quota', clusterQueue(cpu('900m', 1)), clusterQueue(cpu(1)), []],
  ['a first borrowing limit', clusterQueue(cpu(2)), clusterQueue(cpu(2, 1)), ['lower-quota']],
  ['a resource that goes', clusterQueue(cpu(2, 1)), clusterQueue(), ['lower-quota']],
  ['a resource that comes', clusterQueue(), clusterQueue(cpu(2, 1)), []],
  ['a first capability', queue({}), queue({ capability: { cpu: 1 } }), ['lower-quota']],
  ['a capability that is lifted', queue({ capability: { cpu: 1 } }), queue({}), []],
  ['a share that goes', queue({ deserved: { cpu: 1 } }), queue({}), ['lower-quota']],
  [
    'a tighter ResourceQuota',
    ...[9, 8].map((pods) => object('v1', 'ResourceQuota', { hard: { pods } })),
    ['lower-quota'],
  ],
  ['a deleted Queue', queue({}), undefined, ['deleted-queue']],
  ['a deleted ClusterQueue', clusterQueue(), undefined, ['deleted-queue']],
  ['a deleted Cohort with quota', { ...clusterQueue(cpu(2)), kind: 'Cohort' }, undefined, ['lower-quota']],
  ['a deleted Namespace', object('v1', 'Namespace'), undefined, ['data-loss']],
];

for (const [name, before, after, expected] of HAZARDS) {
  test(`${name}: ${expected.join(', ') || 'no hazard'}`, () => {
    const sides = [before, after].map((each) => [configMap('stays'), ...(each ? [each] : [])]);
    const [change] = changesOf(diffOf(...sides, ['--format=json', '--only=validate']));
    assert.equal(
      change.hazards.map(({ type }) => type),
      expected,
    );
  });
}

test('a field that two functions know to be immutable is flagged once', () => {
  const queues = (name) => [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } },
    { ...object('kueue.x-k8s.io/v1beta2', 'ClusterQueue', { namespaceSelector: {} }), metadata: { name } },
  ];
  assert.is(diffOf(queues('old'), queues('new')).stdout.match(/spec.clusterQueue is immutable/g).length, 1);
});

test('what hurts comes first, and is summed up', () => {
  const { stdout } = platformDiff((folder) => {
    moreMemory(folder);
    replaceIn(folder, 'queues/kueue.yaml', 'nominalQuota: 48', 'nominalQuota: 40');
  });
  assert.match(stdout, /^~ queues\/kueue.yaml: ClusterQueue services changed\n/);
  assert.match(stdout, '    ! Lower quota: nominalQuota of cpu on flavor on-demand falls from 48 to 40.\n');
  assert.match(stdout, /\n! Quota lowered: 1 object\.\n$/);
});

test('--max-changes fails past its number, and still prints the diff', () => {
  const statuses = ['0', '2', '3', 'few', '-1'].map((most) => platformDiff(moreMemory, `--max-changes=${most}`).status);
  assert.equal(statuses, [1, 1, 0, 2, 2]);
  const { stdout, stderr } = platformDiff(moreMemory, '--max-changes=2', '--format=markdown');
  for (const text of [stdout, stderr]) assert.match(text, 'The change reaches 3 objects, and --max-changes is 2.');
  assert.match(stdout, '64Mi -> 96Mi');
});

test('objects that an error kept from being rendered are not shown as removed', () => {
  const broken = (folder) => replaceIn(folder, 'policy/decorators.yaml', '${spaces}', '${spcaes}');
  const text = platformDiff(broken);
  assert.equal([text.status, text.stdout], [1, '']);
  assert.match(text.stderr, /spcaes[^]*precast: Errors prevent a comparison\.\n$/);
  assert.match(platformDiff(broken, '--format=markdown').stdout, /^### precast: errors prevent a comparison[^]*spcaes/);
  assert.is(changesOf(platformDiff(broken, '--format=json')), null);
});

test('the Markdown fits a comment, keeps what hurts, and counts what it leaves out', () => {
  const side = (mark) =>
    Array.from({ length: 1500 }, (_, n) => ({
      ...configMap(`c${n}`, { key: `${mark}${n}${'語'.repeat(100)}` }),
      [`${'語'.repeat(300)}${n}`]: 1,
    }));
  const { stdout } = diffOf(
    [...side('a'), deployment()],
    [...side('b'), deployment({ image: 'web:2' })],
    ['--format=markdown'],
  );
  assert.ok(Buffer.byteLength(stdout) <= 65_000 && Buffer.byteLength(stdout) > 60_000);
  assert.match(stdout, 'web:1 -> web:2');
  const last = markdownNodes(stdout).findLast(({ literal }) => literal.includes('no room'));
  assert.is(last.type, 'text');
  assert.is(Number(/\d+/.exec(last.literal)[0]) + stdout.match(/\*\*changed\*\*/g).length, 1501);
});

test('diff needs --base', () => {
  const { status, stderr } = inProcess(['diff', PLATFORM]);
  assert.is(status, 2);
  assert.match(stderr, 'diff needs --base');
});

test.run();
