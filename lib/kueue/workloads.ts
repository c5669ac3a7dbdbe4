// What Kueue admits as one unit, for each kind that it manages.
import { groupBy } from '../collections';
import { effectiveNamespace, type Resource } from '../engine/resource';
import type { Lookup } from '../engine/view';
import type { FieldPath } from '../field-path';
import { canonicalJson, isMap, type Json, type JsonMap, listAt, mapAt, numberAt, stringAt, valueAt } from '../json';
import { CRON_JOB, DEPLOYMENT, JOB, JOB_SET, LEADER_WORKER_SET, POD, STATEFUL_SET } from '../kubernetes/kinds';
import { annotationOf, type GroupKind, isKind, labelOf, labelsOf } from '../kubernetes/object';
import { MIN_PARALLELISM, POD_GROUP_NAME } from './keys';
import { podShape } from './pod-shape';

/** Pods that are alike. They all get the same flavors. */
export interface PodSet {
  readonly name: string;
  /** The pods' `metadata` and `spec`. */
  readonly template: JsonMap;
  readonly path: FieldPath;
  readonly count: number;
  /** Fewer than `count` are enough for a Job that allows partial admission. */
  readonly needed: number;
}

export interface Workload {
  readonly resource: Resource;
  /** The way to the map whose `metadata` Kueue reads: the object itself, or a CronJob's job template. */
  readonly root: FieldPath;
  readonly labels: JsonMap;
  readonly labelsPath: FieldPath;
  /** What is admitted at once, as a message names it. */
  readonly unit: string;
  readonly podSets: readonly PodSet[];
  /** It is scaled to zero, so nothing asks to be admitted. */
  readonly idle: boolean;
}

/** A whole number in an annotation or label, as Go reads one. */
export function wholeNumber(text: string | undefined): number | undefined {
  return text !== undefined && /^[+-]?\d{1,18}$/.test(text) ? Number(text) : undefined;
}

/** A count that is absent is 1. The schema reports one that is no count. */
function countAt(root: Json | undefined, ...path: FieldPath): number {
  const count = numberAt(root, ...path) ?? 1;
  return Number.isSafeInteger(count) && count >= 0 ? count : 0;
}

function podSet({ object }: Resource, name: string, path: FieldPath, count: number): PodSet {
  return { name, template: mapAt(object, ...path), path, count, needed: count };
}

function workload(resource: Resource, unit: string, podSets: readonly PodSet[], root: FieldPath = []): Workload {
  const labelsPath = [...root, 'metadata', 'labels'];
  const idle = numberAt(resource.object, 'spec', 'replicas') === 0;
  return { resource, root, labels: mapAt(resource.object, ...labelsPath), labelsPath, unit, podSets, idle };
}

function jobPods(job: Json | undefined): number {
  const parallelism = countAt(job, 'spec', 'parallelism');
  if (numberAt(job, 'spec', 'completions') === undefined) return parallelism;
  return Math.min(parallelism, countAt(job, 'spec', 'completions'));
}

function job(resource: Resource, root: FieldPath, unit: string): Workload {
  const object = valueAt(resource.object, ...root);
  const pods = podSet(resource, 'main', [...root, 'spec', 'template'], jobPods(object));
  const least = wholeNumber(annotationOf(object, MIN_PARALLELISM)) ?? 0;
  const made = workload(resource, unit, [least > 0 && least < pods.count ? { ...pods, needed: least } : pods], root);
  if (Object.keys(made.labels).length > 0) return made;
  // The API server gives a Job that has no labels at all those of its pods.
  return { ...made, labels: labelsOf(pods.template), labelsPath: [...pods.path, 'metadata', 'labels'] };
}

function jobSet(resource: Resource): Workload {
  const podSets = listAt(resource.object, 'spec', 'replicatedJobs').map((replicated, index) => {
    const path = ['spec', 'replicatedJobs', index, 'template', 'spec', 'template'];
    const count = countAt(replicated, 'replicas') * jobPods(valueAt(replicated, 'template'));
    return podSet(resource, stringAt(replicated, 'name') ?? String(index), path, count);
  });
  return workload(resource, 'the JobSet', podSets);
}

function leaderWorkerSet(resource: Resource): Workload {
  const path = ['spec', 'leaderWorkerTemplate'];
  const size = countAt(resource.object, ...path, 'size');
  const workers = (count: number): PodSet => podSet(resource, 'worker', [...path, 'workerTemplate'], count);
  if (!isMap(valueAt(resource.object, ...path, 'leaderTemplate'))) {
    return workload(resource, 'a group', [workers(size)]);
  }
  const leader = podSet(resource, 'leader', [...path, 'leaderTemplate'], 1);
  return workload(resource, 'a group', [leader, workers(Math.max(0, size - 1))]);
}

function replicated(resource: Resource, unit: string, count: number): Workload {
  return workload(resource, unit, [podSet(resource, 'main', ['spec', 'template'], count)]);
}

const READERS: readonly (readonly [GroupKind, (resource: Resource) => Workload])[] = [
  [CRON_JOB, (resource) => job(resource, ['spec', 'jobTemplate'], 'each Job')],
  [DEPLOYMENT, (resource) => replicated(resource, 'a pod', 1)],
  [JOB, (resource) => job(resource, [], 'the Job')],
  [JOB_SET, jobSet],
  [LEADER_WORKER_SET, leaderWorkerSet],
  [POD, (resource) => workload(resource, 'the pod', [podSet(resource, 'main', [], 1)])],
  [STATEFUL_SET, (resource) => replicated(resource, 'the StatefulSet', countAt(resource.object, 'spec', 'replicas'))],
];

/** One for each object of a kind that Kueue manages, queued or not. */
export function workloadsIn(lookup: Lookup): Workload[] {
  return READERS.flatMap(([kind, read]) => lookup.list(kind).map(read));
}

export function workloadOf(resource: Resource): Workload | undefined {
  return READERS.find(([kind]) => isKind(resource, kind))?.[1](resource);
}

export function podGroupOf({ resource }: Workload): string | undefined {
  if (resource.kind !== POD.kind) return undefined;
  const name = annotationOf(resource.object, POD_GROUP_NAME) ?? labelOf(resource.object, POD_GROUP_NAME);
  return name === '' ? undefined : name;
}

/** Joins the Pods of each pod group into one workload, which stands on the first of them. */
export function withPodGroupsJoined(workloads: readonly Workload[]): Workload[] {
  const groups = groupBy(workloads, (each) => {
    const name = podGroupOf(each);
    return name === undefined ? each : `${effectiveNamespace(each.resource)}/${name}`;
  });
  return [...groups.values()].flatMap((members) => {
    const [first] = members;
    if (!first || members.length === 1) return members;
    const shapes = groupBy(members, ({ resource }) => canonicalJson(podShape(resource.object.spec)));
    const podSets = [...shapes.values()].flatMap((alike) =>
      alike.slice(0, 1).map(({ resource }) => podSet(resource, resource.name, [], alike.length)),
    );
    return [{ ...first, unit: `the pod group ${podGroupOf(first) ?? ''}`, podSets }];
  });
}
