import { test } from 'uvu';
import { container, leaderWorkerSet, pods, testFindings } from '../../support/kueue';

const set = (group = {}, spec = {}, metadata = {}) =>
  leaderWorkerSet({ size: 4, workerTemplate: pods({}), ...group }, spec, { labels: undefined, ...metadata });
const named = (name, replicas = 1) => [set({}, { replicas }, { name })];
const rolling = (replicas, rollingUpdateConfiguration) => [
  set({}, { replicas, rolloutStrategy: { rollingUpdateConfiguration } }),
];
const split = (subGroupSize, subGroupPolicyType = undefined) =>
  set({ subGroupPolicy: { subGroupSize, subGroupPolicyType } });
const rule = (name, text) => [`leader-worker-set/${name}`, text];
const withEnv = (...names) => pods({}, { containers: [{ ...container({}), env: names.map((name) => ({ name })) }] });

testFindings([
  ['a name that starts with a digit', named('7b'), rule('name', '"7b" must start with a letter')],
  ['a name with a dot', named('a.b'), rule('name', '"a.b"')],
  ['50 characters for ten groups', named('a'.repeat(50), 10)],
  ['50 characters for eleven', named('a'.repeat(50), 11), rule('name-too-long', 'Past 49')],
  ['an empty group', [set({ size: 0 })], rule('size', 'at least 1')],
  ['too many pods', [set({ size: 3000 }, { replicas: 1_000_000 })], rule('size', '1000000 x 3000')],
  ['a percentage that rounds down to 0', rolling(3, { maxUnavailable: '30%' }), rule('rollout', 'both 0')],
  ['a surge that rounds up to 1', rolling(3, { maxUnavailable: 0, maxSurge: '1%' })],
  ['both 0 with no groups', rolling(0, { maxUnavailable: 0 })],
  ['over 100%', rolling(3, { maxSurge: '101%' }), rule('rollout', '"101%"')],
  ['a quoted count', rolling(3, { maxSurge: '1' }), rule('rollout', 'unquoted')],
  ['a negative partition', rolling(3, { partition: -1 }), rule('rollout', 'partition')],
  ['sub-groups that divide the size', [split(2)]],
  ['sub-groups that divide the workers', [split(3, 'LeaderExcluded')]],
  ['sub-groups that need the leader', [split(2, 'LeaderExcluded')], rule('sub-groups', 'size - 1, 3')],
  ['a sub-group larger than the group', [split(5)], rule('sub-groups', 'from 1 to the size')],
  ['a policy with no size', [split(undefined)], rule('sub-groups', 'is required')],
  ['sub-groups are added', { base: [set()], items: [split(2)] }, rule('sub-groups', 'was unset')],
  [
    'exclusive sub-groups with none',
    [set({}, {}, { annotations: { 'leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology': 'rack' } })],
    rule('sub-groups', 'annotation'),
  ],
  ['a variable twice', [set({ workerTemplate: withEnv('A', 'A') })], ['schema/duplicate', 'env[1]']],
  ['a fraction, which the webhook respells', [set({ workerTemplate: pods({ cpu: 0.5 }) })]],
]);

test.run();
