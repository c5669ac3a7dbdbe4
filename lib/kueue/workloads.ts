// What Kueue admits as one unit, for each kind that it manages.
import { flatMapped } from '../collections';
import { type FieldPath, joinPaths } from '../field-path';
import type { Lookup, Resource } from '../function';
import { type Json, type JsonMap, listAt, mapAt, numberAt, valueAt } from '../json';
import { KUEUE_GROUP } from '../kubernetes/kinds';
import { annotationOf, labelOf, labelsOf } from '../kubernetes/object';
import { holdsUnknown } from '../kubernetes/unknown';
import { podTemplateSchema } from '../schema/built-in';
import { storedForm } from '../schema/stored-form';
import { countReader, podTemplatesOf, workloadKindOf } from '../workloads';
import {
  type CountReader,
  type KueueIntegration,
  type PodSet,
  podSet,
  type WorkloadKind,
} from '../workloads/descriptor';
import { MIN_PARALLELISM, POD_GROUP_NAME, QUEUE_NAME } from './keys';

const LABELS = ['metadata', 'labels'];
const POD_LABELS = ['spec', 'template', ...LABELS];
const SCHEDULING_FIELDS = [
  'nodeSelector',
  'affinity',
  'tolerations',
  'runtimeClassName',
  'priority',
  'topologySpreadConstraints',
  'resourceClaims',
];

/** For a kind that some other controller may bring to Kueue. */
const EXTERNAL: KueueIntegration = { framework: '', unit: 'it', checks: [] };
const PLAIN_PODS: KueueIntegration = { framework: 'pod', readsPods: true, unit: 'a pod', checks: [] };

export interface Workload {
  readonly resource: Resource;
  readonly integration: KueueIntegration;
  /** The way to the `metadata` and `spec` of what Kueue sees. */
  readonly root: FieldPath;
  /** Kueue's webhook sees only what a controller makes of the object, so the cluster accepts the object itself. */
  readonly indirect?: true;
  readonly labels: JsonMap;
  readonly labelsPath: FieldPath;
  /** What is admitted at once, as a message names it. */
  readonly unit: string;
  readonly podSets: readonly PodSet[];
  /** Why its pods are not known. It then has no pod sets. */
  readonly unsized?: string | undefined;
  /** How many such units run side by side, as far as git says. */
  readonly copies: number;
  /** Its pods never finish. */
  readonly longRunning: boolean;
  /** It is scaled to zero, so nothing asks to be admitted. */
  readonly idle: boolean;
  readonly groupFault?: Obstacle | undefined;
}

/** A reason why a workload is never admitted that has nothing to do with quota. */
export interface Obstacle {
  readonly type: 'tooManyPodSets' | 'outsideLimits' | 'deviceClaim' | 'podGroup';
  readonly reason: string;
  readonly fix: string;
  readonly path: FieldPath;
}

/** A whole number in an annotation or label, as Go reads one. */
export function wholeNumber(text: string | undefined): number | undefined {
  return text !== undefined && /^[+-]?\d{1,18}$/.test(text) ? Number(text) : undefined;
}

/** Those of the kinds that Kueue integrates, queued or not, and of any other custom kind that names a queue. */
export function workloadsIn(lookup: Lookup, known: Lookup): Workload[] {
  const kinds = lookup.kinds().filter((kind) => workloadKindOf(kind) ?? isCustom(kind.group));
  return kinds.flatMap((kind) => flatMapped(lookup.list(kind), (resource) => workloadsOf(resource, known)));
}

/** A label that kustomize puts on every object means nothing on one of Kubernetes' or Kueue's own. */
function isCustom(group: string): boolean {
  return group.includes('.') && group !== KUEUE_GROUP && !/^[^.]+(\.authorization)?\.k8s\.io$/.test(group);
}

export function workloadsOf(resource: Resource, known: Lookup): Workload[] {
  const { object } = resource;
  const kind = workloadKindOf(resource);
  if (kind?.parts) {
    const { kind: inner, list } = kind.parts;
    const sets = kind.copies ? countReader(object)(kind.copies) : 1;
    return listAt(object, ...list)
      .flatMap((_, index) => described(resource, inner, [...list, index], known) ?? [])
      .map((part) => ({ ...part, indirect: true, copies: part.copies * sets }));
  }
  const own = workloadOf(resource, known);
  if (own) return [own];
  if (labelOf(object, QUEUE_NAME) === undefined || !isCustom(resource.group)) return [];
  const unsized = `precast does not know how Kueue counts the pods of ${object.apiVersion} ${resource.kind}`;
  return [{ ...standingOn(resource, []), integration: EXTERNAL, unit: EXTERNAL.unit, podSets: [], unsized }];
}

/** Nothing for a kind that Kueue does not integrate. */
export function workloadOf(resource: Resource, known: Lookup): Workload | undefined {
  const kind = workloadKindOf(resource);
  const isIntegrated = kind && (kind.kueue?.onlyVersion ?? resource.version) === resource.version;
  return isIntegrated ? described(resource, kind, [], known) : undefined;
}

/** The pod templates of an object that name a queue themselves. Unless the object is queued, each such pod goes alone. */
export function labelledPodsOf(resource: Resource): Workload[] {
  return podTemplatesOf(resource, resource.object)
    .filter(({ path, template }) => path.length > 0 && labelOf(template, QUEUE_NAME) !== undefined)
    .map(({ path }) => ({
      ...standingOn(resource, path),
      integration: PLAIN_PODS,
      unit: PLAIN_PODS.unit,
      podSets: [podSet(resource.object, 'main', path, 1)],
      idle: numberAt(resource.object, 'spec', 'replicas') === 0,
    }));
}

function standingOn(resource: Resource, root: FieldPath): Omit<Workload, 'integration' | 'unit' | 'podSets'> {
  const labelsPath = joinPaths(root, LABELS);
  const labels = mapAt(resource.object, ...labelsPath);
  return { resource, root, indirect: true, labels, labelsPath, copies: 1, longRunning: false, idle: false };
}

/** `at` leads to an object of that kind within the resource. */
function described(resource: Resource, kind: WorkloadKind, at: FieldPath, known: Lookup): Workload | undefined {
  const integration = kind.kueue;
  if (!integration) return undefined;
  const object = mapAt(resource.object, ...at);
  const root = joinPaths(at, integration.root ?? []);
  const holder = valueAt(resource.object, ...root);
  const { podSets, unsized } = sized(kind, object, known);
  const least = integration.checks.includes('minParallelism')
    ? (wholeNumber(annotationOf(holder, MIN_PARALLELISM)) ?? 0)
    : 0;
  const inherits = integration.takesPodLabels && Object.keys(labelsOf(holder)).length === 0;
  const labelsPath = joinPaths(root, inherits ? POD_LABELS : LABELS);
  return {
    resource,
    integration,
    root,
    labels: mapAt(resource.object, ...labelsPath),
    labelsPath,
    unit: integration.unit,
    podSets: podSets.map((pods) => ({
      ...pods,
      path: joinPaths(at, pods.path),
      needed: least > 0 ? Math.min(least, pods.count) : pods.needed,
    })),
    unsized,
    copies: kind.copies ? countReader(object)(kind.copies) : 1,
    longRunning: kind.longRunning === true,
    idle: numberAt(object, 'spec', 'replicas') === 0,
  };
}

function sized(kind: WorkloadKind, object: JsonMap, known: Lookup): Pick<Workload, 'podSets' | 'unsized'> {
  let unsized = kind.unsized?.(object, known);
  const count = countReader(object);
  const countAt: CountReader = (path, absent) => {
    if (holdsUnknown(valueAt(object, ...path))) unsized ??= 'its number of pods is not in git';
    return count(path, absent);
  };
  const podSets = kind.podSets?.(object, countAt, known) ?? [];
  return unsized === undefined ? { podSets } : { podSets: [], unsized };
}

export function podGroupOf({ resource, integration }: Workload): string | undefined {
  if (!integration.checks.includes('podGroup')) return undefined;
  const name = annotationOf(resource.object, POD_GROUP_NAME) ?? labelOf(resource.object, POD_GROUP_NAME);
  return name === '' ? undefined : name;
}

/** The fields of a stored pod spec that Kueue admits it by, at the same paths. Pods of one shape are one pod set. */
export function podShape(written: Json | undefined): JsonMap {
  const spec = storedForm(podTemplateSchema().child('spec'), mapAt(written));
  const requestsOf = (holder: Json): JsonMap => ({ resources: { requests: mapAt(holder, 'resources', 'requests') } });
  const containers = (field: string): Json[] =>
    listAt(spec, field).map((container) => ({ ...requestsOf(container), ports: listAt(container, 'ports') }));
  return {
    containers: containers('containers'),
    initContainers: containers('initContainers'),
    ...requestsOf(spec),
    overhead: mapAt(spec, 'overhead'),
    ...Object.fromEntries(SCHEDULING_FIELDS.map((field) => [field, valueAt(spec, field)])),
  };
}
