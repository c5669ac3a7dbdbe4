import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { UNIT } from '../../../lib/kubernetes/quantity';
import { cohortCycles, quotaTree, slotKey } from '../../../lib/kueue/quota';
import { group } from '../../support/kueue';

const CPU = slotKey('std', 'cpu');

/** Each node is [kind, name, parent, quota of cpu]. */
function treeOf(nodes) {
  const resources = nodes.map(([kind, name, parent, cpu]) => {
    const spec = {
      [kind === 'Cohort' ? 'parentName' : 'cohortName']: parent,
      resourceGroups: cpu === undefined ? [] : [group({ std: { cpu } })],
    };
    return { kind, name, version: 'v1beta2', object: { spec } };
  });
  return quotaTree({ list: (wanted) => resources.filter(({ kind }) => kind === wanted.kind) });
}

const most = (tree, name) => Number(tree.most(tree.clusterQueues.get(name), CPU) / UNIT);

test('limits hold at every level of a tree', () => {
  const tree = treeOf([
    ['Cohort', 'root', undefined, 100],
    ['Cohort', 'left', 'root', { nominalQuota: 0, borrowingLimit: 5 }],
    ['Cohort', 'right', 'root', { nominalQuota: 10, lendingLimit: 7 }],
    ['ClusterQueue', 'a', 'left', { nominalQuota: 10, lendingLimit: 4 }],
    ['ClusterQueue', 'b', 'left', 1],
    ['ClusterQueue', 'c', 'right', 20],
    ['ClusterQueue', 'd', 'right', { nominalQuota: 2, borrowingLimit: 3 }],
    ['ClusterQueue', 'alone', undefined, 3],
  ]);
  assert.equal(
    ['a', 'b', 'c', 'd', 'alone'].map((name) => most(tree, name)),
    [16, 10, 137, 5, 3],
  );
});

test('10,000 queues in one cohort each reach the whole of it', () => {
  const tree = treeOf(Array.from({ length: 10_000 }, (_, i) => ['ClusterQueue', `q${i}`, 'all', 2]));
  assert.equal([...new Set([...tree.clusterQueues.keys()].map((name) => most(tree, name)))], [20_000]);
});

test('a chain of 20,000 cohorts needs no stack', () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => ['Cohort', `c${i}`, `c${i + 1}`, 1]);
  assert.is(most(treeOf([...chain, ['ClusterQueue', 'leaf', 'c0', 0]]), 'leaf'), 20_000);
});

test('a queue under a cycle gets nothing', () => {
  const tree = treeOf([
    ['Cohort', 'a', 'b', 5],
    ['Cohort', 'b', 'a', 5],
    ['ClusterQueue', 'q', 'a', 5],
  ]);
  assert.is(most(tree, 'q'), 0);
  assert.equal(
    cohortCycles(tree).map((ring) => ring.map(({ name }) => name)),
    [['a', 'b']],
  );
});

test.run();
