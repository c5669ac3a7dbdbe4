// How many pods of which templates a workload runs at once.
import { type FieldPath, formatPath } from '../../lib/field-path';
import type { Outcome, Resource } from '../../lib/function';
import { isMap, type JsonMap, listAt, showValue, stringAt, valueAt, withValue } from '../../lib/json';
import { workloadKindOf } from '../../lib/workloads';
import type { CountReader, PodSet } from '../../lib/workloads/descriptor';
import { withoutConsumption } from './annotations';
import { RULES } from './rules';

/** The sets that have any pods. Whatever keeps them from being worked out is reported. */
export function requestedPodSets(workload: Resource, outcome: Outcome): PodSet[] {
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
  const { podSets, copies } = workloadKindOf(workload) ?? {};
  const times = copies ? countAt(copies) : 1;
  return (podSets?.(workload.object, countAt) ?? [])
    .map((set) => ({ ...set, count: set.count * times }))
    .filter(({ count }) => count > 0)
    .map((set) => {
      const { template } = set;
      if (listAt(template, 'spec', 'containers').length === 0) refuse(set.path, 'a pod template with containers');
      for (const path of [['metadata'], ['metadata', 'annotations']]) {
        if (!isMap(valueAt(template, ...path) ?? {})) refuse([...set.path, ...path], 'a map');
      }
      const claims = listAt(workload.object, ...set.path.slice(0, -1), 'volumeClaimTemplates');
      const names = new Set(claims.map((claim) => stringAt(claim, 'metadata', 'name')));
      return { ...set, template: withoutMounts(withoutConsumption(template), names) };
    });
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
