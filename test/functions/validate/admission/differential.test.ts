// One server serves all the comparisons, since starting it is most of the cost. SEED and TRIALS give other ones.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { planRun } from '../../../../functions/plan';
import { Chain } from '../../../../functions/validate/admission/chain';
import { dependentsOf } from '../../../../functions/validate/admission/controllers';
import { Cluster } from '../../../../functions/validate/admission/request/cluster';
import { mayHave } from '../../../../functions/validate/admission/request/unknown';
import { isUnknown, MORE_KEYS } from '../../../../lib/kubernetes/unknown';
import { writeOf } from '../../../../functions/validate/admission/requests';
import { runEngine } from '../../../../lib/engine/engine';
import { formatPath } from '../../../../lib/field-path';
import { changedPaths, isMap, showValue, valueAt, withValue } from '../../../../lib/json';
import { CrdIndex } from '../../../../lib/schema/crd';
import { named, policy, rule, until, withAdmittingServer } from '../../../support/admission';
import { API_SERVER } from '../../../support/api-server';
import { readFiles } from '../../../support/files';
import { measured, testWith } from '../../../support/programs';
import { seededRandom } from '../../../support/random';
import { parseYamlStream } from '../../../support/yaml';
import { JOB_TRIALS, leavesOf, limitTrial, policyTrial } from './trials';

const files = readFiles(join(__dirname, '../server/seeds'));
const crds = parseYamlStream(files['crds.yaml']);
const seeds = ['workloads.yaml', 'others.yaml', 'custom.yaml']
  .flatMap((name) => parseYamlStream(files[name]))
  .filter(({ kind }) => kind !== 'CustomResourceDefinition');
const random = seededRandom(Number(process.env.SEED ?? 3));
const TRIALS = Number(process.env.TRIALS ?? 100);

const account = (namespace, name = 'default') => named('v1', 'ServiceAccount', name, { metadata: { namespace } });
/** The accounts and classes that the seeds name. */
const needed = (field) => [...new Set(JSON.stringify(seeds).match(new RegExp(`(?<="${field}":")[^"]+`, 'g')))];
const SETTING = [
  ...['default', ...needed('serviceAccountName')].map((name) => account('default', name)),
  ...needed('priorityClassName')
    .filter((name) => !name.startsWith('system-'))
    .map((name) => named('scheduling.k8s.io/v1', 'PriorityClass', name, { value: 7 })),
  ...needed('runtimeClassName').map((name) => named('node.k8s.io/v1', 'RuntimeClass', name, { handler: 'runc' })),
];
const EVERYTHING = policy('all', {
  matchConstraints: { resourceRules: [rule(['*'])] },
  validations: [{ expression: 'true' }],
});

const { plan } = planRun(undefined, { only: ['validate'] });
const run = (byRole, steps = plan.steps) =>
  runEngine(
    Object.entries(byRole).flatMap(([role, objects]) =>
      objects.filter(Boolean).map((object) => ({ object, origin: {}, role })),
    ),
    { ...plan, steps },
  );

/** The object as a validating policy would get it, and then all that controllers would make of it. */
function predicted(object) {
  const { view } = run(
    { item: [object], context: [...EVERYTHING, ...SETTING.filter(({ kind }) => kind !== object.kind), ...crds] },
    [],
  );
  const cluster = new Cluster(view, new CrdIndex(crds), {});
  const chain = new Chain(cluster);
  const admitted = (request) => {
    const stored = { ...request, object: chain.admit(request).object };
    const made = dependentsOf(stored, chain.isWatched(request.namespace)).map(({ object: each }) => ({
      ...request,
      endpoint: cluster.endpoints.of(each.apiVersion, each.kind),
      name: each.metadata.name,
      object: each,
    }));
    return [stored.object, ...made.flatMap(admitted)];
  };
  return admitted(writeOf(view.items.list(view.items.kinds()[0])[0], cluster, chain));
}

/** Where the server's object is not ours, but for what ours says is unknown. */
function differences(ours, answer) {
  const shown = (value) => (value === undefined ? 'absent' : showValue(value));
  const theirs = JSON.parse(JSON.stringify(answer).replace(/kube-api-access-\w{5}/g, 'kube-api-access-xxxxx'));
  const isOpen = (path) =>
    path.at(-1) === MORE_KEYS ||
    path.join() === 'metadata,resourceVersion' ||
    // A dry run's answer is defaulted once more, after the policies. JOB_TRIALS shows what they get.
    (ours.kind === 'Job' && path.join() === 'metadata,labels' && !ours.metadata.labels) ||
    // An object that a custom one embeds keeps an empty map in its metadata here.
    (ours.kind === 'Backup' && path.includes('metadata', 1) && valueAt(theirs, ...path) === undefined) ||
    path.some((step, index) => {
      const parent = valueAt(ours, ...path.slice(0, index));
      return isUnknown(valueAt(parent, step)) || (isMap(parent) && mayHave(parent, step));
    });
  return changedPaths(ours, theirs)
    .filter((path) => !isOpen(path))
    .map(
      (path) =>
        `${ours.kind} ${formatPath(path)}: ours ${shown(valueAt(ours, ...path))}, theirs ${shown(valueAt(theirs, ...path))}`,
    );
}

/** Each has one field left out, or set to its zero value. */
function thinned(seed) {
  const zeroOf = (value) =>
    ({ string: '', number: 0, boolean: false })[typeof value] ?? (Array.isArray(value) ? [] : {});
  const paths = leavesOf(seed).flatMap((path) => path.map((_, index) => path.slice(0, index + 1)));
  return [...new Map(paths.map((path) => [path.join(), path])).values()]
    .filter((path) => !/^(apiVersion|kind|metadata(,name|,namespace)?)$/.test(path.join()))
    .flatMap((path) => [undefined, zeroOf(valueAt(seed, ...path))].map((value) => withValue(seed, path, value)));
}

async function compareStoredForms(server) {
  const faults = [];
  let compared = 0;
  for (const object of [...seeds, ...random.shuffled(seeds.flatMap(thinned)).slice(0, 4 * TRIALS)]) {
    const { status, body } = await server.dryRun(object).catch(() => ({ status: 500 }));
    if (seeds.includes(object) && status >= 300 && status !== 409) faults.push(body.message);
    if (status >= 300) continue;
    faults.push(...differences(predicted(object)[0], body));
    compared++;
  }
  measured(`stored forms: ${compared} objects, from ${seeds.length} seeds, compared with a dry run's answer`);
  return [...new Set(faults)];
}

async function compareVerdicts(server, title, trials) {
  await server.create(...trials.flatMap(({ setting, old }) => [...setting, ...(old ? [old] : [])]));
  await server.create(...trials.flatMap(({ policies = [] }) => policies));
  // No controller runs yet, so the quotas are given the status that it would write.
  for (const quota of trials.flatMap(({ setting }) => setting).filter(({ kind }) => kind === 'ResourceQuota')) {
    const used = Object.fromEntries(Object.keys(quota.spec.hard).map((name) => [name, '0']));
    await server.call('PUT', `${await server.pathOf(quota)}/${quota.metadata.name}/status`, {
      ...quota,
      status: { hard: quota.spec.hard, used },
    });
  }
  await server.settle();
  const faults = [];
  const counts = { refused: 0, open: 0 };
  for (const { setting, policies = [], object, old } of trials) {
    const { status, body } = await server.dryRun(object ?? old, old ? (object ? 'PUT' : 'DELETE') : 'POST');
    const { findings: results } = run({ item: [object], base: [old], context: [...setting, ...policies] });
    const errors = results.filter(({ severity }) => severity === 'error').map(({ message }) => message);
    const isOpen = errors.length === 0 && results.some((finding) => finding.rule === 'admission/undecided');
    counts.refused += Number(status >= 300);
    counts.open += Number(isOpen);
    // The server gives the first message only, and ours must be among those that we give.
    const said = /said \S+/.exec(body.message ?? '')?.[0];
    const agrees = status < 300 ? errors.length === 0 : errors.some((message) => !said || message.includes(said));
    if (!agrees && !isOpen) {
      faults.push(
        `${JSON.stringify({ setting, policies, object, old })}\n  ours: ${errors}\n  theirs: ${body.message}`,
      );
    }
  }
  measured(
    `${title}: ${trials.length} trials, ${counts.refused} refused, ${counts.open} left to the cluster, ${faults.length} differ`,
  );
  assert.ok(
    counts.refused > trials.length / 5 && counts.refused < (4 * trials.length) / 5 && counts.open < trials.length / 20,
  );
  return faults;
}

async function compareDependents(server) {
  const workloads = seeds.filter(({ kind }) => /^(Deployment|StatefulSet|Job|ReplicationController)$/.test(kind));
  const controllers = 'deployment,replicaset,statefulset,job,replicationcontroller';
  const flags = [
    '--kubeconfig',
    server.kubeconfig,
    '--secure-port=0',
    '--leader-elect=false',
    `--controllers=${controllers}`,
  ];
  const manager = spawn('kube-controller-manager', flags, { stdio: 'ignore' });
  const faults = [];
  try {
    for (const seed of workloads) {
      const labelSelector = `seed=${seed.kind}`;
      const labelled = withValue(seed, ['spec', 'template', 'metadata', 'labels', 'seed'], seed.kind);
      const workload =
        seed.kind === 'Job'
          ? withValue(withValue(labelled, ['spec', 'suspend'], false), ['spec', 'managedBy'], undefined)
          : labelled;
      await server.create(workload);
      for (const ours of predicted(workload).slice(1)) {
        const path = `${await server.pathOf(ours)}${ours.kind === 'PersistentVolumeClaim' ? '' : `?labelSelector=${labelSelector}`}`;
        const first = async () => (await server.call('GET', path)).body.items[0];
        await until(`a ${ours.kind} of the ${seed.kind}`, first);
        faults.push(...differences(ours, { apiVersion: ours.apiVersion, kind: ours.kind, ...(await first()) }));
      }
    }
  } finally {
    manager.kill('SIGKILL');
  }
  return faults;
}

testWith([...API_SERVER, 'kube-controller-manager'], 'holds and judges objects as a real API server does', () =>
  withAdmittingServer(async (server) => {
    server.installCrds(files['crds.yaml']);
    await server.create(...SETTING);
    const trials = (make) => Array.from({ length: TRIALS }, (_, index) => make(random, index));
    const faults = [
      ...(await compareStoredForms(server)),
      ...(await compareDependents(server)),
      ...(await compareVerdicts(server, 'ranges, quotas and Pod Security', trials(limitTrial))),
      ...(await compareVerdicts(server, 'generated policies', [...trials(policyTrial), ...JOB_TRIALS])),
    ];
    assert.ok(faults.length === 0, faults.join('\n'));
  }),
);

test.run();
