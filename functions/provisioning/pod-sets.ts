// How many pods of which templates a workload runs at once.
import type { Outcome } from '../../lib/engine/outcome';
import type { Resource } from '../../lib/engine/resource';
import { type FieldPath, formatPath } from '../../lib/field-path';
import { isMap, type JsonMap, listAt, mapAt, showValue, stringAt, valueAt, withValue } from '../../lib/json';
import { DEPLOYMENT, JOB, LEADER_WORKER_SET, STATEFUL_SET } from '../../lib/kubernetes/kinds';
import { type GroupKind, isKind } from '../../lib/kubernetes/object';
import { withoutConsumption } from './annotations';
import { RULES } from './rules';

export const WORKLOAD_KINDS: readonly GroupKind[] = [JOB, DEPLOYMENT, STATEFUL_SET, LEADER_WORKER_SET];

const TEMPLATE = ['spec', 'template'];
const GROUP = ['spec', 'leaderWorkerTemplate'];

export interface PodSet {
  readonly name: string;
  readonly count: number;
  /** Of the pod template in the workload. */
  readonly path: FieldPath;
  /** What the PodTemplate holds. */
  readonly template: JsonMap;
}

/** The sets that have any pods. Whatever keeps them from being worked out is reported. */
export function podSetsOf(workload: Resource, outcome: Outcome): PodSet[] {
  const refuse = (path: FieldPath, wanted: string): void => {
    const message = `A request needs ${formatPath(path)} to be ${wanted}, not ${showValue(valueAt(workload.object, ...path))}.`;
    outcome.report(RULES.invalidWorkload, workload, path, message);
  };
  const countAt: CountReader = (path, absent = 1, least = 0) => {
    const value = valueAt(workload.object, ...path);
    if (value == null) return absent;
    if (typeof value === 'number' && Number.isInteger(value) && value >= least) return value;
    refuse(path, `a whole number of ${least} or more`);
    return least;
  };
  return countedSets(workload, countAt)
    .filter(({ count }) => count > 0)
    .map((set) => {
      const template = mapAt(workload.object, ...set.path);
      if (listAt(template, 'spec', 'containers').length === 0) refuse(set.path, 'a pod template with containers');
      for (const path of [['metadata'], ['metadata', 'annotations']]) {
        if (!isMap(valueAt(template, ...path) ?? {})) refuse([...set.path, ...path], 'a map');
      }
      const claims = listAt(workload.object, ...set.path.slice(0, -1), 'volumeClaimTemplates');
      const names = new Set(claims.map((claim) => stringAt(claim, 'metadata', 'name')));
      return { ...set, template: withoutMounts(withoutConsumption(template), names) };
    });
}

type CountReader = (path: FieldPath, absent?: number, least?: number) => number;

function countedSets(workload: Resource, countAt: CountReader): Omit<PodSet, 'template'>[] {
  if (isKind(workload, JOB)) {
    const count = Math.min(countAt(['spec', 'parallelism']), countAt(['spec', 'completions'], Infinity));
    return [{ name: 'main', count, path: TEMPLATE }];
  }
  const replicas = countAt(['spec', 'replicas']);
  if (!isKind(workload, LEADER_WORKER_SET)) return [{ name: 'main', count: replicas, path: TEMPLATE }];
  const size = countAt([...GROUP, 'size'], 1, 1);
  const leaders = valueAt(workload.object, ...GROUP, 'leaderTemplate') == null ? 0 : 1;
  return [
    { name: 'leader', count: replicas * leaders, path: [...GROUP, 'leaderTemplate'] },
    { name: 'worker', count: replicas * (size - leaders), path: [...GROUP, 'workerTemplate'] },
  ];
}

/** The API server refuses a PodTemplate that mounts a volume which only the workload's controller would add. */
function withoutMounts(template: JsonMap, volumes: ReadonlySet<string | undefined>): JsonMap {
  const paths = ['initContainers', 'containers'].flatMap((list) =>
    listAt(template, 'spec', list).flatMap((_, index) =>
      ['volumeMounts', 'volumeDevices'].map((field) => ['spec', list, index, field]),
    ),
  );
  return paths.reduce((result, path) => {
    const mounts = listAt(result, ...path);
    const kept = mounts.filter((mount) => !volumes.has(stringAt(mount, 'name')));
    return kept.length === mounts.length ? result : withValue(result, path, kept.length > 0 ? kept : undefined);
  }, template);
}
