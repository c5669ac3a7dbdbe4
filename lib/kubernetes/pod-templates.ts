import type { FieldPath } from '../field-path';
import { isMap, type Json, type JsonMap, listAt } from '../json';
import { type GroupKind, kindKey } from './object';

/** A pod's `metadata` and `spec` inside an object. For a Pod it is the object itself, with an empty path. */
export interface EmbeddedTemplate {
  readonly path: FieldPath;
  readonly template: JsonMap;
}

/** Stands for every element of a list. */
const EACH = '*';
const USUAL = [['spec', 'template']];

const PLACES: ReadonlyMap<string, readonly (readonly string[])[]> = new Map([
  ['Pod', [[]]],
  ['PodTemplate', [['template']]],
  ['ReplicationController', USUAL],
  ['DaemonSet.apps', USUAL],
  ['Deployment.apps', USUAL],
  ['ReplicaSet.apps', USUAL],
  ['StatefulSet.apps', USUAL],
  ['Job.batch', USUAL],
  ['CronJob.batch', [['spec', 'jobTemplate', 'spec', 'template']]],
  ['Job.batch.volcano.sh', [['spec', 'tasks', EACH, 'template']]],
  ['JobSet.jobset.x-k8s.io', [['spec', 'replicatedJobs', EACH, 'template', 'spec', 'template']]],
  [
    'LeaderWorkerSet.leaderworkerset.x-k8s.io',
    [
      ['spec', 'leaderWorkerTemplate', 'leaderTemplate'],
      ['spec', 'leaderWorkerTemplate', 'workerTemplate'],
    ],
  ],
]);

/** The pod templates that are written in an object. A kind that is not known to embed any has none. */
export function podTemplatesOf(kind: GroupKind, object: JsonMap): EmbeddedTemplate[] {
  const found: EmbeddedTemplate[] = [];
  for (const steps of PLACES.get(kindKey(kind)) ?? []) follow(object, steps, [], found);
  return found;
}

function follow(value: Json | undefined, steps: readonly string[], path: FieldPath, found: EmbeddedTemplate[]): void {
  const step = steps[path.length];
  if (step === EACH) listAt(value).forEach((element, index) => follow(element, steps, [...path, index], found));
  else if (!isMap(value)) return;
  else if (step === undefined) found.push({ path, template: value });
  else follow(value[step], steps, [...path, step], found);
}
