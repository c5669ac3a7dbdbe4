import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { autoscaler, CLASS, LIMIT_PROBES, pod, provision, request, workload } from '../../support/provisioning';
import { object, skipped, withMetadata } from '../../support/scheduling';

const TEMPLATE = object('v1', 'PodTemplate', { name: 'gpu', namespace: 'ml' }, { template: pod() });
const JOB = workload('Job', { parallelism: 4 });
const twice = request({ podSets: [...request().spec.podSets, ...request().spec.podSets] });

for (const [spec, admitted] of LIMIT_PROBES) {
  test(`${admitted ? 'admits' : 'refuses'} ${JSON.stringify(spec).slice(0, 80)}`, () =>
    assert.equal(provision({ items: [request(spec), TEMPLATE] }).findings, admitted ? [] : ['invalid-request burst']));
}

const rbac = (kind, name, body) => object('rbac.authorization.k8s.io/v1', kind, { name, namespace: 'ml' }, body);
const rule = (more) => ({
  apiGroups: ['autoscaling.x-k8s.io'],
  resources: ['provisioningrequests'],
  verbs: ['create'],
  ...more,
});
const role = (more, kind = 'ClusterRole') => rbac(kind, 'asker', { rules: [rule(more)] });
const binding = (subject, kind = 'ClusterRole', name = 'asker') =>
  rbac('RoleBinding', 'b', { roleRef: { kind, name }, subjects: [subject] });
const INTERN = { kind: 'User', name: 'intern' };
const LISTED = { allowedCreators: ['Group:platform', 'ServiceAccount:ml/ci'] };
const REFUSED = ['creator-not-allowed b'];
const gatherer = (name, labels, matchLabels) =>
  withMetadata(rbac('ClusterRole', name, { aggregationRule: { clusterRoleSelectors: [{ matchLabels }] } }), { labels });

for (const [name, input, findings] of [
  ['the sum of the counts is capped', { items: [twice, TEMPLATE], config: { maxPods: 3 } }, ['too-many-pods burst']],
  [
    'skip lifts no guard',
    { items: [skipped(request()), TEMPLATE], config: { allowedNamespaces: [] } },
    ['namespace-not-allowed burst'],
  ],
  [
    'an unset namespace is not default',
    { items: [withMetadata(JOB, { namespace: undefined })], config: { allowedNamespaces: ['default'] } },
    ['namespace-not-allowed train'],
  ],
  [
    "a vendor's class",
    {
      items: [workload('Job', {}, { [CLASS]: 'example.com', 'provreq.precast.dev/ValidUntilSeconds': '9' })],
      config: { extraClasses: ['example.com'] },
    },
    ['requested train'],
  ],
  ['a template in the cluster', { items: [request()], context: [TEMPLATE] }, []],
  [
    'a class that differs from the live one',
    { items: [request(), TEMPLATE], context: [request({ provisioningClassName: 'a' })] },
    ['immutable burst'],
  ],
  [
    'the base outranks the cluster',
    { items: [request({ parameters: {} }), TEMPLATE], base: [request()], context: [twice] },
    [],
  ],
  [
    'a spec that is no map',
    { items: [{ ...request(), spec: [] }] },
    ['invalid-request burst', 'invalid-request burst'],
  ],

  [
    'a role of wildcards',
    { items: [binding(INTERN)], context: [role({ apiGroups: ['*'], resources: ['*'], verbs: ['*'] })], config: LISTED },
    REFUSED,
  ],
  ['a Role', { items: [role({}, 'Role'), binding(INTERN, 'Role')], config: LISTED }, REFUSED],
  [
    "another namespace's Role",
    { items: [withMetadata(role({}, 'Role'), { namespace: 'web' }), binding(INTERN, 'Role')], config: LISTED },
    [],
  ],
  ['a role that only reads', { items: [role({ verbs: ['get'] }), binding(INTERN)], config: LISTED }, []],
  ['a role for another group', { items: [role({ apiGroups: [''] }), binding(INTERN)], config: LISTED }, []],
  [
    'a role gathered twice over',
    {
      items: [
        withMetadata(role(), { labels: { to: 'edit' } }),
        gatherer('edit', { to: 'admin' }, { to: 'edit' }),
        gatherer('admin', {}, { to: 'admin' }),
        binding(INTERN, 'ClusterRole', 'admin'),
      ],
      config: LISTED,
    },
    REFUSED,
  ],
  [
    "a listed account in the binding's namespace",
    { items: [role(), binding({ kind: 'ServiceAccount', name: 'ci' })], config: LISTED },
    [],
  ],
  [
    'a user with the name of a listed group',
    { items: [role(), binding({ kind: 'User', name: 'platform' })], config: LISTED },
    REFUSED,
  ],
  [
    "the autoscaler's account",
    {
      items: [role(), binding({ kind: 'User', name: 'system:serviceaccount:kube-system:scaler' })],
      context: [autoscaler()],
      config: LISTED,
    },
    [],
  ],
  ['any one user, with no list', { items: [role(), binding(INTERN)] }, []],
  [
    'everyone, with no list',
    { items: [role(), binding({ kind: 'Group', name: 'system:authenticated' })] },
    ['anyone-can-create b'],
  ],
]) {
  test(name, () => assert.equal(provision(input).findings, findings));
}

test('a workload cannot turn a guard off, and a refused one gets no request', () => {
  const job = workload('Job', { parallelism: 4 }, { 'precast.dev/rules': 'provisioning/too-many-pods=off' });
  const { findings, items } = provision({ items: [job], config: { maxPods: 3 } });
  assert.ok(findings.includes('too-many-pods train'));
  assert.equal(items, [job]);
});

test.run();
