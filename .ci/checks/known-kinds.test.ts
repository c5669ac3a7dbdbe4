// The compact schemas against the CRDs that they stand in for, keyword by keyword.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { knownKind, knownKindSchema } from '../../lib/schema/known-kinds';
import { parseYaml } from '../../lib/yaml/read';
import { clusterQueue, flavor, localQueue, topology } from '../../test/support/kueue';
import { runFunction } from '../../test/support/precast';

const UPSTREAM = '../shared/upstream';
const inFolder = (folder) => readdirSync(join(UPSTREAM, folder)).map((name) => join(folder, name));
const CRDS = [
  ...inFolder('kueue/crds'),
  ...inFolder('volcano/crds'),
  'lws/leaderworkerset.x-k8s.io_leaderworkersets.yaml',
  'autoscaler/crds/autoscaling.x-k8s.io_provisioningrequests.yaml',
].map((file) => parseYaml(readFileSync(join(UPSTREAM, file), 'utf8')));

const PROBES = [
  '',
  'a',
  'A',
  'a.b',
  'a-',
  '-a',
  'a_b',
  'a/b',
  'a.b/C_d',
  'a/',
  'a b',
  '1',
  '-1',
  '+.5',
  '1.',
  '1Gi',
  '1gi',
  '1e3',
  '1e.5',
  '1m',
  '1K',
];

/** What a node asks of a value, however that is spelt. */
function demands(node) {
  const pattern =
    node.pattern && new RegExp(node.pattern.replace('(?i)', ''), node.pattern.includes('(?i)') ? 'i' : '');
  const { type, format, minimum, maximum, minItems, maxItems, maxProperties } = node;
  const listType = node['x-kubernetes-list-type'];
  return {
    ...{ type, format, minimum, maximum, minItems, maxItems, maxProperties },
    enum: node.enum?.toSorted(),
    required: node.required?.toSorted(),
    maxLength: node.enum ? undefined : node.maxLength,
    takes: PROBES.filter((text) => text.length >= (node.minLength ?? 0) && (pattern?.test(text) ?? true)),
    // The default of a map is filled in from those of its fields.
    default: typeof node.default === 'object' ? 'a map' : node.default,
    intOrString: node['x-kubernetes-int-or-string'],
    uniqueBy: listType === 'atomic' ? undefined : listType && [listType, node['x-kubernetes-list-map-keys']],
  };
}

/** Of a status that the server drops, only the names of the fields count. */
function compare(ours, real, path, namesOnly) {
  // Built-in types are those of another Kubernetes version than the CRD was made from.
  if (ours.$ref || path.endsWith('Template.spec')) return;
  if (!namesOnly(path)) assert.equal(demands(ours), demands(real), path);
  const childrenOf = ({ properties, items, additionalProperties }) => ({
    ...properties,
    ...(items && { '[]': items }),
    ...(additionalProperties && { '*': additionalProperties }),
  });
  const [mine, theirs] = [childrenOf(ours), childrenOf(real)];
  assert.equal(Object.keys(mine).sort(), Object.keys(theirs).sort(), path);
  for (const name of Object.keys(mine)) compare(mine[name], theirs[name], `${path}.${name}`, namesOnly);
}

for (const { spec } of CRDS) {
  test(spec.names.kind, () => {
    const kind = { group: spec.group, kind: spec.names.kind };
    const statusSubresource = spec.versions[0].subresources?.status !== undefined;
    assert.equal(knownKind(kind), { versions: spec.versions.map(({ name }) => name), statusSubresource });
    for (const { name, schema } of spec.versions) {
      compare(
        knownKindSchema(kind, name),
        schema.openAPIV3Schema,
        name,
        (path) => statusSubresource && path.startsWith(`${name}.status`),
      );
    }
  });
}

const quota = (spec) => clusterQueue({ std: { cpu: 1 } }, spec);
const CEL_BREACHES = {
  'a borrowing limit with no cohort': {
    items: [clusterQueue({ std: { cpu: { nominalQuota: 1, borrowingLimit: 1 } } })],
  },
  'a flavor that lacks a resource': { items: [clusterQueue({ a: { cpu: 1, memory: 1 }, b: { cpu: 1 } })] },
  'preempting to borrow': { items: [quota({ preemption: { borrowWithinCohort: { policy: 'LowerPriority' } } })] },
  'a preference': { items: [quota({ flavorFungibility: { preference: 'BorrowingOverPreemption' } })] },
  'a topology with no labels': { items: [flavor('a', { topologyName: 'b' })] },
  'Exists with a value': { items: [flavor('a', { tolerations: [{ key: 'a', operator: 'Exists', value: '' }] })] },
  'a level twice': { items: [topology('a', ['rack', 'rack'])] },
  'a new target': { base: [localQueue('a', 'x')], items: [localQueue('a', 'y')] },
  'a new target, against the cluster': { context: [localQueue('a', 'x')], items: [localQueue('a', 'y')] },
  'a new target in a new version': {
    base: [{ ...localQueue('a', 'x'), apiVersion: 'kueue.x-k8s.io/v1beta1' }],
    items: [localQueue('a', 'y')],
  },
};

for (const [name, input] of Object.entries(CEL_BREACHES)) {
  test(`${name} is one error, with the real CRD and without`, () => {
    const errors = (crds) =>
      runFunction('validate', { ...input, context: [...crds, ...(input.context ?? [])] }).results.filter(
        ({ severity }) => severity === 'error',
      );
    const crds = CRDS.filter(({ spec }) => spec.names.kind === input.items[0].kind);
    assert.equal([errors([]).length, errors(crds).length], [1, 1]);
  });
}

test.run();
