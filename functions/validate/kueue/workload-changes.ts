// What Kueue's webhooks do not let an update change in a workload.
import { unique } from '../../../lib/collections';
import type { FieldPath } from '../../../lib/field-path';
import { isEqual, isList, isMap, type Json, numberAt, stringAt, valueAt } from '../../../lib/json';
import { CRON_JOB, DEPLOYMENT, LEADER_WORKER_SET, STATEFUL_SET } from '../../../lib/kubernetes/kinds';
import { PRIORITY_CLASS, QUEUE_NAME } from '../../../lib/kueue/keys';
import { podShape } from '../../../lib/kueue/pod-shape';
import { DEFAULT_QUEUE } from '../../../lib/kueue/queueing';
import type { Workload } from '../../../lib/kueue/workloads';
import type { Report } from './judgement';
import { KUEUE_RULES as RULES } from './rules';

const SERVING = [DEPLOYMENT.kind, STATEFUL_SET.kind, LEADER_WORKER_SET.kind];
const SIZE = ['spec', 'leaderWorkerTemplate', 'size'];

export function checkWorkloadChange(now: Workload, before: Workload, queued: boolean, report: Report): void {
  const { kind } = now.resource;
  // A CronJob's change reaches only Jobs that do not exist yet.
  if (kind === CRON_JOB.kind) return;
  const recreate = `delete the ${kind} and create it again`;
  const checkKept = (label: string): void => {
    const value = stringAt(before.labels, label);
    // Kueue itself adds the default to the cluster's copy, and an apply leaves it there.
    if (!value || stringAt(now.labels, label) || (value === DEFAULT_QUEUE && before.resource.role === 'context')) {
      return;
    }
    report(
      RULES.immutable,
      [...now.labelsPath, label],
      `The label ${label} cannot be removed, and was "${value}". Restore it, or ${recreate}.`,
    );
  };
  checkKept(PRIORITY_CLASS);
  if (!queued && SERVING.includes(kind)) checkKept(QUEUE_NAME);
  if (!queued || (kind !== STATEFUL_SET.kind && kind !== LEADER_WORKER_SET.kind)) return;
  for (const path of frozenChanges(now, before)) {
    report(
      RULES.immutable,
      path,
      `This is immutable in a ${kind} that Kueue manages, and has changed. Restore it, or ${recreate}.`,
    );
  }
  if (kind === STATEFUL_SET.kind) checkReplicas(now, before, report);
}

function frozenChanges(now: Workload, before: Workload): FieldPath[] {
  if (now.podSets.length !== before.podSets.length) return [['spec', 'leaderWorkerTemplate', 'leaderTemplate']];
  const size = ({ resource }: Workload): number => numberAt(resource.object, ...SIZE) ?? 1;
  const inTemplates = now.podSets.flatMap(({ template, path }, index) =>
    differences(podShape(template.spec), podShape(before.podSets[index]?.template.spec), [...path, 'spec']),
  );
  return size(now) === size(before) ? inTemplates : [SIZE, ...inTemplates];
}

function differences(a: Json | undefined, b: Json | undefined, path: FieldPath): FieldPath[] {
  if (isEqual(a, b)) return [];
  if (isList(a) && isList(b) && a.length === b.length) {
    return a.flatMap((each, index) => differences(each, b[index], [...path, index]));
  }
  if (!isMap(a) || !isMap(b)) return [path];
  return unique([...Object.keys(a), ...Object.keys(b)]).flatMap((key) =>
    differences(valueAt(a, key), valueAt(b, key), [...path, key]),
  );
}

function checkReplicas({ resource }: Workload, { resource: earlier }: Workload, report: Report): void {
  const written = numberAt(resource.object, 'spec', 'replicas');
  const [now, before] = [written ?? 1, numberAt(earlier.object, 'spec', 'replicas') ?? 1];
  // An apply leaves alone a count that git does not set.
  if (now === before || now === 0 || before === 0 || (written === undefined && earlier.role === 'context')) return;
  const message = `replicas cannot go from ${before} to ${now} in a StatefulSet that Kueue manages. Scale it to 0 first, in a change of its own.`;
  report(RULES.immutable, ['spec', 'replicas'], message);
}
