// Small objects for the tests of queues and capacity requests, and short ways to read a run.
import * as assert from 'uvu/assert';
import { parseYaml } from '../../lib/yaml/read';
import { toYaml } from '../../lib/yaml/write';
import { caseFaults } from './cases';
import { runFunction } from './precast';

export const object = (apiVersion, kind, metadata, body = {}) => ({ apiVersion, kind, metadata, ...body });
export const withMetadata = (original, metadata) => ({ ...original, metadata: { ...original.metadata, ...metadata } });
export const skipped = (original) =>
  withMetadata(original, { annotations: { ...original.metadata.annotations, 'precast.dev/skip': 'true' } });

export const kueue = (kind, metadata, spec, version = 'v1beta2') =>
  object(`kueue.x-k8s.io/${version}`, kind, metadata, { spec });
export const namespace = (name, labels) => object('v1', 'Namespace', { name, labels });
export const localQueue = (where, name, clusterQueue) =>
  kueue('LocalQueue', { name, namespace: where }, { clusterQueue });

/** A function's run. One that succeeds must also be settled, and the same for any order of the input. */
export function settledRun(name, built) {
  // The builders leave keys undefined, which a manifest cannot.
  const input = parseYaml(toYaml(built));
  const { status, items, results } = runFunction(name, input);
  if (status === 0) assert.equal(caseFaults({ ...input, function: name, expect: { ok: true } }), []);
  const written = items.filter(({ metadata }) => !metadata.annotations?.['precast.dev/input']);
  return {
    items: written,
    results,
    all: (kind) => written.filter((each) => each.kind === kind),
    /** `rule object`, without the function's own family, sorted. */
    findings: results
      .map(({ tags, resourceRef }) => `${tags.rule.replace(`${name}/`, '')} ${resourceRef?.name}`)
      .sort(),
  };
}
