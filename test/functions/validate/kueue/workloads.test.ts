import { test } from 'uvu';
import {
  container,
  deployment,
  job,
  k,
  leaderWorkerSet,
  localQueue,
  pod,
  pods,
  QUEUED,
  statefulSet,
  testFindings,
} from '../../../support/kueue';

const ONE = pods({ cpu: 1 });
const labelled = (name, value) => ({ labels: { ...QUEUED.labels, [k(name)]: value } });
const asking = (annotations) =>
  pods(
    { cpu: 1 },
    {},
    Object.fromEntries(Object.entries(annotations).map(([name, value]) => [k(`podset-${name}`), value])),
  );
const metadata = (text) => ['kueue/workload-metadata', text];
const request = (text) => ['kueue/topology-request', text];
const immutable = (text) => ['kueue/immutable', text];
const change = (before, after, ...others) => ({ base: [before], items: [after, ...others] });
const PAIR = { 'group-name': 'pair', 'required-topology': 'rack' };
const paired = (leader) => leaderWorkerSet({ size: 3, leaderTemplate: asking(leader), workerTemplate: asking(PAIR) });
const UNQUEUED = { labels: undefined };

testFindings([
  ['an empty queue name', [deployment(ONE, {}, labelled('queue-name', ''))], metadata('queue-name')],
  ['a time limit of 0', [job(ONE, {}, labelled('max-exec-time-seconds', '0'))], metadata('above 0')],
  [
    'a minimum of all the pods',
    [job(ONE, { parallelism: 3 }, { annotations: { [k('job-min-parallelism')]: '3' } })],
    metadata('from 1 to 2'),
  ],
  ['a pod group with no count', [pod(ONE, labelled('pod-group-name', 'ring'))], metadata('pod-group-total-count')],
  ['a level that is no label key', [job(asking({ 'required-topology': 'a b' }))], request('"a b"')],
  ['unconstrained is a boolean', [job(asking({ 'unconstrained-topology': 'yes' }))], request('"yes"')],
  ['a slice with no size', [job(asking({ 'slice-required-topology': 'rack' }))], request('need both')],
  [
    'a slice larger than the set',
    [job(asking({ 'slice-required-topology': 'rack', 'slice-size': '3' }), { parallelism: 2 })],
    request('at most the 2 pods'),
  ],
  ['a pod set group', [paired(PAIR)]],
  ['a group of one set', [paired({})], request('has 1 pod set')],
  ['a group on two levels', [paired({ ...PAIR, 'required-topology': 'row' })], request('the same')],
  [
    'a group named by a number',
    [job(asking({ ...PAIR, 'group-name': '7' }))],
    request('not be a number'),
    request('exactly 2'),
  ],
]);

const withPort = (port) =>
  pods(
    {},
    {
      containers: [
        { ...container({ requests: { cpu: port.cpu } }), ports: [{ containerPort: 80, protocol: port.protocol }] },
      ],
    },
  );
testFindings([
  [
    'the queue label goes',
    change(deployment(ONE), deployment(ONE, {}, UNQUEUED)),
    immutable('queue-name cannot be removed'),
  ],
  ['and the default queue takes over', change(deployment(ONE), deployment(ONE, {}, UNQUEUED), localQueue('default'))],
  [
    'the label that Kueue added',
    { context: [deployment(ONE, {}, labelled('queue-name', 'default'))], items: [deployment(ONE, {}, UNQUEUED)] },
  ],
  [
    'the priority label goes',
    change(job(ONE, {}, labelled('priority-class', 'high')), job(ONE)),
    immutable('priority-class cannot be removed'),
  ],
  [
    'requests of a StatefulSet',
    change(statefulSet(ONE), statefulSet(pods({ cpu: 2 }))),
    immutable('spec.template.spec.containers[0].resources.requests.cpu'),
  ],
  ['of one that is not queued', change(statefulSet(ONE, {}, UNQUEUED), statefulSet(pods({ cpu: 2 }), {}, UNQUEUED))],
  ['of a Deployment', change(deployment(ONE), deployment(pods({ cpu: 2 })))],
  [
    'the same, spelt as the server does',
    change(statefulSet(withPort({ cpu: '500m', protocol: 'TCP' })), statefulSet(withPort({ cpu: 0.5 }))),
  ],
  ['replicas', change(statefulSet(ONE, { replicas: 2 }), statefulSet(ONE, { replicas: 3 })), immutable('from 2 to 3')],
  ['replicas to 0', change(statefulSet(ONE, { replicas: 2 }), statefulSet(ONE, { replicas: 0 }))],
  [
    'the size of a group',
    change(
      leaderWorkerSet({ size: 2, workerTemplate: ONE }),
      leaderWorkerSet({ size: 3, workerTemplate: ONE }, { replicas: 4 }),
    ),
    immutable('leaderWorkerTemplate.size'),
  ],
  [
    'a leader template is added',
    change(leaderWorkerSet({ workerTemplate: ONE }), leaderWorkerSet({ leaderTemplate: ONE, workerTemplate: ONE })),
    immutable('leaderTemplate'),
  ],
]);

test.run();
