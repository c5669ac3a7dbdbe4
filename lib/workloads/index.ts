import { flatMapped } from '../collections';
import type { FieldPath } from '../field-path';
import type { Lookup } from '../function';
import { isMap, type JsonMap, listAt, numberAt, valueAt } from '../json';
import { type GroupKind, kindKey } from '../kubernetes/object';
import { appWrapper } from './app-wrapper';
import {
  cronJob,
  daemonSet,
  deployment,
  job,
  pod,
  podTemplate,
  replicaSet,
  replicationController,
  statefulSet,
} from './built-in';
import { type CountReader, EACH, type PodSet, type WorkloadKind } from './descriptor';
import { disaggregatedSet } from './disaggregated-set';
import { jobSet } from './job-set';
import { KUBEFLOW_KINDS } from './kubeflow';
import { leaderWorkerSet } from './leader-worker-set';
import { rayCluster, rayJob, rayService } from './ray';
import { sparkApplication } from './spark-application';
import { trainJob } from './train-job';
import { volcanoCronJob, volcanoJob } from './volcano-job';

/** Every kind that holds pod templates. */
export const WORKLOAD_KINDS: readonly WorkloadKind[] = [
  pod,
  podTemplate,
  job,
  cronJob,
  deployment,
  replicaSet,
  replicationController,
  daemonSet,
  statefulSet,
  jobSet,
  rayCluster,
  rayJob,
  rayService,
  trainJob,
  ...KUBEFLOW_KINDS,
  appWrapper,
  sparkApplication,
  disaggregatedSet,
  leaderWorkerSet,
  volcanoJob,
  volcanoCronJob,
];

const BY_KIND = new Map(WORKLOAD_KINDS.map((each) => [kindKey(each), each]));

/** A pod's `metadata` and `spec` inside an object. For a Pod it is the object itself, with an empty path. */
export interface EmbeddedTemplate {
  readonly path: FieldPath;
  readonly template: JsonMap;
}

export function workloadKindOf(kind: GroupKind): WorkloadKind | undefined {
  return BY_KIND.get(kindKey(kind));
}

/** A value that is no count reads as 0. It is the schema's to report. */
export function countReader(object: JsonMap): CountReader {
  return (path, absent = 1) => {
    const count = numberAt(object, ...path);
    return count === undefined ? absent : Number.isSafeInteger(count) && count >= 0 ? count : 0;
  };
}

/** The pods that an object must start together. Those of a TrainJob are in `known`. */
export function podSetsOf(kind: GroupKind, object: JsonMap, known?: Lookup): PodSet[] {
  return workloadKindOf(kind)?.podSets?.(object, countReader(object), known) ?? [];
}

/** The pod templates that are written in an object. A kind that is not known to embed any has none. */
export function podTemplatesOf(kind: GroupKind, object: JsonMap): EmbeddedTemplate[] {
  const descriptor = workloadKindOf(kind);
  if (!descriptor) return [];
  const { templates, findTemplates } = descriptor;
  const listed = flatMapped(templates, (steps) => templatesAlong(object, steps));
  return findTemplates ? [...listed, ...findTemplates(object).flatMap((path) => templateAt(object, path))] : listed;
}

function templatesAlong(object: JsonMap, steps: FieldPath): EmbeddedTemplate[] {
  const each = steps.indexOf(EACH);
  if (each < 0) return templateAt(object, steps);
  const indexes = [...listAt(object, ...steps.slice(0, each)).keys()];
  return flatMapped(indexes, (index) => templatesAlong(object, steps.with(each, index)));
}

function templateAt(object: JsonMap, path: FieldPath): EmbeddedTemplate[] {
  const template = valueAt(object, ...path);
  return isMap(template) ? [{ path, template }] : [];
}
