import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { localQueues } from '../../../functions/local-queues';
import { Identities } from '../../../lib/engine/identities';
import { Intake } from '../../../lib/engine/intake';
import { Snapshot } from '../../../lib/engine/snapshot';
import { NAMESPACE } from '../../../lib/kubernetes/kinds';
import { kueue, localQueue, namespace } from '../../support/scheduling';

const clusterQueue = (name, matchLabels) => kueue('ClusterQueue', { name }, { namespaceSelector: { matchLabels } });

function explain(subject, ...others) {
  const objects = [subject, ...others];
  const manifests = objects.map((object) => ({ object, origin: {} }));
  const functions = { running: [localQueues], all: [localQueues] };
  const view = new Snapshot(new Intake(manifests, new Identities(objects), functions), []);
  return localQueues.explain(view.items.get(NAMESPACE, subject.metadata.name), view, {}).map(({ text }) => text);
}

test('lists the queues of a Namespace, and who lost a name', () => {
  assert.equal(explain(namespace('team'), clusterQueue('a'), clusterQueue('b'), localQueue('team', 'own', 'b')), [
    'LocalQueue own points at ClusterQueue b (in the repository).',
    'LocalQueue default points at ClusterQueue a (generated).',
    'ClusterQueue b selects it too, but the name "default" is taken.',
  ]);
});

test('names the setting that leaves a Namespace out', () => {
  assert.equal(explain(namespace('kube-system'), clusterQueue('a')), [
    'No LocalQueue is generated for it: the Namespace misses managedJobsNamespaceSelector: ' +
      'it has the label kubernetes.io/metadata.name=kube-system, which is excluded.',
  ]);
});

test('shows the nearest misses of hundreds', () => {
  const far = Array.from({ length: 300 }, (_, index) => clusterQueue(`far-${index}`, { pool: `pool-${index}` }));
  const facts = explain(namespace('team', { pool: 'gpus' }), ...far, clusterQueue('gpu', { pool: 'gpu' }));
  assert.is(facts.length, 6);
  assert.match(facts[0], 'ClusterQueue gpu does not match: the Namespace has the label pool=gpus (wanted: gpu)');
  assert.is(facts[5], '296 other ClusterQueues did not select it.');
});

test.run();
