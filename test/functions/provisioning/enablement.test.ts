import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { autoscaler, FLAG, IMAGE, provision, request, workload } from '../../support/provisioning';
import { object, skipped, withMetadata } from '../../support/scheduling';

const ON = `${FLAG}=true`;
const PROGRAM = './cluster-autoscaler';
const lineOf = ({ all }) => {
  const [{ command, args }] = all('Deployment')[0].spec.template.spec.containers;
  return [command, args];
};

for (const [name, container, line, findings = []] of [
  ['empty args', { args: [] }, [[PROGRAM, ON], []]],
  ['the program in args', { command: undefined, args: [PROGRAM] }, [undefined, [PROGRAM, ON]]],
  ['a bare flag', { command: [PROGRAM, FLAG], args: ['--v=4'] }, [[PROGRAM, FLAG], ['--v=4']]],
  ['another spelling of true', { args: [`${FLAG}=1`] }, [[PROGRAM], [`${FLAG}=1`]]],
  ['a false flag', { args: [`${FLAG}=false`, '--v=4'] }, [[PROGRAM], [ON, '--v=4']], ['flag-rewritten scaler']],
  ['a longer flag', { args: [`${FLAG}-x`] }, [[PROGRAM], [`${FLAG}-x`, ON]]],
  ['the first version', { image: `${IMAGE}:v1.30.2` }, [[PROGRAM, ON], undefined]],
  ['one architecture', { image: `${IMAGE}-arm64:v1.29.0` }, [[PROGRAM], undefined], ['autoscaler-too-old scaler']],
  ['the one before', { image: `${IMAGE}:v1.30.1@sha256:ab` }, [[PROGRAM], undefined], ['autoscaler-too-old scaler']],
  [
    'a one-digit minor',
    { image: `mirror:5000/autoscaling/cluster-autoscaler:1.9.0` },
    [[PROGRAM], undefined],
    ['autoscaler-too-old scaler'],
  ],
  ["a vendor's version", { image: 'example.com/cluster-autoscaler:v0.3.0' }, [[PROGRAM, ON], undefined]],
  ['no command', { command: undefined, args: ['--v=4'] }, [undefined, ['--v=4']], ['autoscaler-command scaler']],
  [
    'a shell',
    { command: ['/bin/sh', '-c', PROGRAM] },
    [['/bin/sh', '-c', PROGRAM], undefined],
    ['autoscaler-command scaler'],
  ],
  [
    'a shell that has the flag',
    { command: ['sh', '-c', `${PROGRAM} ${ON}`] },
    [['sh', '-c', `${PROGRAM} ${ON}`], undefined],
  ],
  ['args that are no list', { args: '--v=4' }, [[PROGRAM], '--v=4'], ['autoscaler-command scaler']],
  ['another program', { image: 'app:1', command: ['/cluster-autoscaler-ui'] }, [['/cluster-autoscaler-ui'], undefined]],
]) {
  test(`an autoscaler with ${name}`, () => {
    const result = provision({ items: [autoscaler(container)] });
    assert.equal(lineOf(result), line);
    assert.equal(result.findings, findings);
  });
}

test('the downgrade undoes all that enabling did', () => {
  const items = [autoscaler({ args: ['--v=4'] })];
  const enabled = provision({ items, config: { crd: 'emit' } }).items;
  assert.is(enabled.length, 4);
  assert.equal(provision({ items: enabled, config: { enabled: false, crd: 'emit' } }).items, items);
});

test('the binding names each account and subject once, in order', () => {
  const other = withMetadata(autoscaler({}, {}), { namespace: 'infra' });
  const subjects = ['User:guest', 'ServiceAccount:kube-system/scaler'];
  assert.equal(
    provision({ items: [autoscaler(), other], config: { subjects } }).all('ClusterRoleBinding')[0].subjects,
    [
      { kind: 'ServiceAccount', name: 'default', namespace: 'infra' },
      { kind: 'ServiceAccount', name: 'scaler', namespace: 'kube-system' },
      { apiGroup: 'rbac.authorization.k8s.io', kind: 'User', name: 'guest' },
    ],
  );
});

const JOB = workload('Job');
const CRD = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
  name: 'provisioningrequests.autoscaling.x-k8s.io',
});
const gate = (featureSet) =>
  object('config.openshift.io/v1', 'FeatureGate', { name: 'cluster' }, { spec: { featureSet } });
const CHECK = { name: 'up', clusterQueues: [], provisioningClassName: 'a' };

for (const [name, input, findings, generated] of [
  [
    'nothing in use needs nothing',
    { context: [autoscaler(), gate()], config: { crd: 'check', openshiftVersion: '4.19' } },
    [],
    0,
  ],
  ['a guest cluster needs the CRD', { config: { crd: 'check', subjects: ['User:guest'] } }, ['missing-crd precast'], 2],
  ['a CRD in git stands', { items: [CRD], config: { crd: 'emit' } }, [], 0],
  ['a CRD in the cluster does not', { context: [CRD], config: { crd: 'emit' } }, [], 1],
  ['a skipped autoscaler', { items: [skipped(autoscaler())] }, [], 0],
  [
    'an autoscaler without a namespace',
    { items: [withMetadata(autoscaler(), { namespace: undefined })] },
    ['autoscaler-namespace scaler'],
    2,
  ],
  [
    'a live autoscaler without the flag',
    { items: [JOB], context: [autoscaler()] },
    ['autoscaler-off scaler', 'requested train'],
    2,
  ],
  ['a live autoscaler with it', { items: [JOB], context: [autoscaler({ args: [FLAG] })] }, ['requested train'], 2],
  [
    'an OpenShift that is ready',
    { items: [JOB], context: [gate('DevPreviewNoUpgrade')], config: { openshiftVersion: '4.21.0-rc.1' } },
    ['requested train'],
    2,
  ],
  [
    'an OpenShift with a one-digit minor',
    { config: { openshiftVersion: '4.9', admissionChecks: [CHECK] } },
    ['openshift-version precast'],
    2,
  ],
  [
    'malformed settings',
    { config: { openshiftVersion: 'new', subjects: ['guest'], admissionChecks: [CHECK, CHECK] } },
    Array(3).fill('invalid-setting precast'),
    0,
  ],
  [
    'asking while disabled',
    { items: [JOB, request()], config: { enabled: false, admissionChecks: [CHECK] } },
    ['disabled burst', 'disabled precast', 'disabled train'],
    0,
  ],
  [
    'a flag in a script while disabled',
    { items: [autoscaler({ command: ['sh', '-c', `${PROGRAM} ${FLAG}`] })], config: { enabled: false } },
    ['disabled scaler'],
    0,
  ],
]) {
  test(name, () => {
    const result = provision(input);
    assert.equal(result.findings, findings);
    assert.is(result.items.length - (input.items ?? []).length, generated);
  });
}

test.run();
