// Any field may hold anything. The rules, and the report that shares their model, must go on all the same.
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withValue } from '../../../../lib/json';
import { scratchFolder } from '../../../support/files';
import {
  clusterQueue,
  flavor,
  job,
  jobSet,
  k,
  kueueObject,
  leaderWorkerSet,
  localQueue,
  pods,
  statefulSet,
  topology,
} from '../../../support/kueue';
import { inProcess, marked } from '../../../support/precast';
import { seededRandom } from '../../../support/random';

const ODD = [null, [], [null], {}, { constructor: 1 }, '', '__proto__', -1, 0.5, 1e30, true];
const TEMPLATE = pods(
  { cpu: 1 },
  { nodeSelector: { pool: 'a' }, tolerations: [{ key: 'a' }] },
  { [k('podset-required-topology')]: 'rack' },
);
const VALID = [
  topology('site', ['rack']),
  flavor('std', {
    nodeLabels: { pool: 'a' },
    topologyName: 'site',
    nodeTaints: [{ key: 'a', effect: 'NoSchedule' }],
    tolerations: [{ key: 'b' }],
  }),
  clusterQueue(
    { std: { cpu: { nominalQuota: 4, lendingLimit: 1 } } },
    { cohortName: 'all', admissionChecksStrategy: { admissionChecks: [{ name: 'a', onFlavors: ['std'] }] } },
  ),
  kueueObject('Cohort', 'all', { parentName: 'top' }),
  kueueObject('AdmissionCheck', 'a', { controllerName: k('multikueue') }),
  localQueue(),
  job(TEMPLATE, { parallelism: 2, completions: 2 }),
  jobSet([2, 2, TEMPLATE]),
  statefulSet(TEMPLATE, { replicas: 2 }),
  leaderWorkerSet(
    { size: 2, leaderTemplate: TEMPLATE, workerTemplate: TEMPLATE, subGroupPolicy: { subGroupSize: 2 } },
    { replicas: 2 },
  ),
];

function pathsIn(value, path) {
  const steps =
    typeof value === 'object' ? Object.keys(value).map((key) => (Array.isArray(value) ? Number(key) : key)) : [];
  return [path, ...steps.flatMap((step) => pathsIn(value[step], [...path, step]))];
}

test('no value in any field of a spec makes precast fail', () => {
  const random = seededRandom(5);
  const out = join(scratchFolder(), 'report.html');
  const mutant = (object) =>
    random.chance(0.5) ? object : withValue(object, random.pick(pathsIn(object.spec, ['spec'])), random.pick(ODD));
  let judged = 0;
  for (let round = 0; round < 150; round++) {
    const input = JSON.stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: [...VALID.map(mutant), ...marked(VALID.map(mutant), 'base')],
    });
    const { stderr } = inProcess(['report', '-', '--only', 'validate', '--out', out], { input });
    assert.not.match(stderr, 'engine/internal', stderr);
    if (stderr.includes('[kueue/')) judged++;
  }
  assert.ok(judged > 100);
});

test.run();
