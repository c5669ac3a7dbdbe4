// Builders for Kueue's objects and workloads, and the findings that `validate` has on them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runFunction } from './precast';

export const k = (name) => `kueue.x-k8s.io/${name}`;

export function kueueObject(kind, name, spec, version = 'v1beta2') {
  return { apiVersion: k(version), kind, metadata: { name }, spec };
}

/** `flavors` is {flavor: {resource: nominalQuota, or the quota's fields}}. */
export function group(flavors) {
  const quota = ([name, value]) => ({ name, ...(typeof value === 'object' ? value : { nominalQuota: value }) });
  return {
    coveredResources: Object.keys(Object.values(flavors)[0]),
    flavors: Object.entries(flavors).map(([name, quotas]) => ({ name, resources: Object.entries(quotas).map(quota) })),
  };
}

export function clusterQueue(flavors, spec = {}, name = 'main', version = 'v1beta2') {
  return kueueObject(
    'ClusterQueue',
    name,
    { namespaceSelector: {}, resourceGroups: [group(flavors)], ...spec },
    version,
  );
}

export const flavor = (name, spec = {}) => kueueObject('ResourceFlavor', name, spec);
export const topology = (name, levels, version = 'v1beta2') =>
  kueueObject('Topology', name, { levels: levels.map((nodeLabel) => ({ nodeLabel })) }, version);

export function localQueue(name = 'batch', target = 'main', namespace = 'team') {
  return { ...kueueObject('LocalQueue', name, { clusterQueue: target }), metadata: { name, namespace } };
}

export const container = (resources, name = 'main') => ({ name, image: 'example.com/app:1', resources });

export function pods(requests, spec = {}, annotations = undefined) {
  const limits = Object.fromEntries(Object.entries(requests).filter(([name]) => name.includes('/')));
  return {
    metadata: { labels: { app: 'x' }, annotations },
    spec: { containers: [container({ requests, limits })], ...spec },
  };
}

export const QUEUED = { name: 'work', namespace: 'team', labels: { [k('queue-name')]: 'batch' } };

function workload(apiVersion, kind, spec, metadata) {
  return JSON.parse(JSON.stringify({ apiVersion, kind, metadata: { ...QUEUED, ...metadata }, spec }));
}

const jobSpec = (template, spec) => ({
  template: { ...template, spec: { ...template.spec, restartPolicy: 'Never' } },
  ...spec,
});
const replicated = (template, spec) => ({ selector: { matchLabels: { app: 'x' } }, template, ...spec });

export const job = (template, spec = {}, metadata = {}) =>
  workload('batch/v1', 'Job', jobSpec(template, spec), metadata);
export const deployment = (template, spec = {}, metadata = {}) =>
  workload('apps/v1', 'Deployment', replicated(template, spec), metadata);
export const statefulSet = (template, spec = {}, metadata = {}) =>
  workload('apps/v1', 'StatefulSet', replicated(template, spec), metadata);
export const pod = (template, metadata = {}) => workload('v1', 'Pod', template.spec, metadata);

export function cronJob(template, spec = {}) {
  const jobTemplate = { metadata: { labels: QUEUED.labels }, spec: jobSpec(template, spec) };
  return workload('batch/v1', 'CronJob', { schedule: '0 0 * * *', jobTemplate }, { labels: undefined });
}

/** Each set is [replicas, parallelism, pod template]. */
export function jobSet(...sets) {
  const replicatedJobs = sets.map(([replicas, parallelism, template], index) => ({
    name: `set-${index}`,
    replicas,
    template: { spec: jobSpec(template, { parallelism }) },
  }));
  return workload('jobset.x-k8s.io/v1alpha2', 'JobSet', { replicatedJobs });
}

export function leaderWorkerSet(leaderWorkerTemplate, spec = {}, metadata = {}) {
  return workload('leaderworkerset.x-k8s.io/v1', 'LeaderWorkerSet', { leaderWorkerTemplate, ...spec }, metadata);
}

/**
 * Makes a test of each row: a name, the input (items, or {items, context, base, config}), and then, for each finding
 * that there must be, its rule and a part of "PATH: MESSAGE". There must be no other.
 */
export function testFindings(rows) {
  for (const [name, input, ...expected] of rows) {
    test(name, async () => {
      const { results = [] } = await runFunction('validate', Array.isArray(input) ? { items: input } : input);
      const found = results
        .filter(({ severity, tags }) => severity !== 'info' || tags.rule.startsWith('kueue/'))
        .map(({ tags, field, message }) => [tags.rule, `${field?.path}: ${message}`]);
      const asExpected = ([rule, text]) =>
        expected.find(([id, part]) => id === rule && text.includes(part)) ?? [rule, text];
      assert.equal(found.map(asExpected).sort(), expected.toSorted());
    });
  }
}
