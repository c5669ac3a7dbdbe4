// What Kueue admits as one unit, for each kind that it manages.
import { groupBy } from '../collections';
import type { FieldPath } from '../field-path';
import type { Lookup, Resource } from '../function';
import { canonicalJson, type Json, type JsonMap, listAt, mapAt, numberAt, valueAt } from '../json';
import { effectiveNamespace } from '../kubernetes/identity';
import { annotationOf, labelOf, labelsOf } from '../kubernetes/object';
import { podTemplateSchema } from '../schema/built-in';
import { storedForm } from '../schema/stored-form';
import { podSetsOf, workloadKindOf } from '../workloads';
import { type KueueIntegration, type PodSet, podSet } from '../workloads/descriptor';
import { MIN_PARALLELISM, POD_GROUP_NAME } from './keys';

const SCHEDULING_FIELDS = [
  'nodeSelector',
  'affinity',
  'tolerations',
  'runtimeClassName',
  'priority',
  'topologySpreadConstraints',
  'resourceClaims',
];

export interface Workload {
  readonly resource: Resource;
  readonly integration: KueueIntegration;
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

/** One for each object of a kind that Kueue manages, queued or not. */
export function workloadsIn(lookup: Lookup): Workload[] {
  const kinds = lookup.kinds().filter((kind) => workloadKindOf(kind)?.kueue);
  return kinds.flatMap((kind) => lookup.list(kind).flatMap((resource) => workloadOf(resource) ?? []));
}

export function workloadOf(resource: Resource): Workload | undefined {
  const integration = workloadKindOf(resource)?.kueue;
  if (!integration) return undefined;
  const { object } = resource;
  const { unit, root = [], checks, takesPodLabels } = integration;
  const holder = valueAt(object, ...root);
  const least = checks.includes('minParallelism') ? (wholeNumber(annotationOf(holder, MIN_PARALLELISM)) ?? 0) : 0;
  const podSets = podSetsOf(resource, object).map((pods) =>
    least > 0 && least < pods.count ? { ...pods, needed: least } : pods,
  );
  const labelled = takesPodLabels && Object.keys(labelsOf(holder)).length === 0 ? podSets[0]?.path : undefined;
  const labelsPath = [...(labelled ?? root), 'metadata', 'labels'];
  const idle = numberAt(object, 'spec', 'replicas') === 0;
  return { resource, integration, labels: mapAt(object, ...labelsPath), labelsPath, unit, podSets, idle };
}

export function podGroupOf({ resource, integration }: Workload): string | undefined {
  if (!integration.checks.includes('podGroup')) return undefined;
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
      alike.slice(0, 1).map(({ resource }) => podSet(resource.object, resource.name, [], alike.length)),
    );
    return [{ ...first, unit: `the pod group ${podGroupOf(first) ?? ''}`, podSets }];
  });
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
