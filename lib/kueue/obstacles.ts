// What keeps a workload from being admitted, whatever the quota.
// Follows Kueue v0.20.0-devel, pkg/workload/resources.go and pkg/util/limitrange.
import { flatMapped } from '../collections';
import type { FieldPath } from '../field-path';
import type { Resource } from '../function';
import { type Json, type JsonMap, listAt, mapAt, stringAt, valueAt } from '../json';
import { firstOf } from '../kubernetes/pod-requests';
import type { Quantity } from '../kubernetes/quantity';
import { holdsUnknown } from '../kubernetes/unknown';
import { pathIn, type PodSet } from '../workloads/descriptor';
import { claimedDevices } from './devices';
import type { Kueue } from './queueing';
import { showAmount } from './quota';
import { containerResources, type Requests } from './requests';
import type { Obstacle, Workload } from './workloads';

export const MOST_POD_SETS = 18;

type Fault = Pick<Obstacle, 'reason' | 'fix'>;

export function obstaclesOf(kueue: Kueue, workload: Workload): Obstacle[] {
  const { resource, integration, podSets, unit, root, groupFault } = workload;
  if (groupFault) return [groupFault];
  const obstacles = flatMapped(podSets, (pods) => {
    // Where Kueue reads the pods themselves, the API server has held them to the LimitRanges already.
    const onLimits = integration.readsPods ? [] : limitObstacles(kueue, resource, pods);
    const hasClaims = valueAt(pods.template.spec, 'resourceClaims') !== undefined;
    return hasClaims ? [...onLimits, ...deviceObstacles(kueue, resource, pods)] : onLimits;
  });
  if (podSets.length <= MOST_POD_SETS) return obstacles;
  const reason = `${unit} has ${podSets.length} pod sets, and a Workload holds at most ${MOST_POD_SETS}`;
  const fix = 'Join those that are alike, or split it.';
  return [{ type: 'tooManyPodSets', reason, fix, path: [...root, 'spec'] }, ...obstacles];
}

function deviceObstacles({ known, config }: Kueue, { namespace }: Resource, pods: PodSet): Obstacle[] {
  const { refusals } = claimedDevices(known, config, namespace, mapAt(pods.template, 'spec'));
  return refusals.map(({ index, reason, fix }) => {
    return { type: 'deviceClaim', reason, fix, path: pathIn(pods, 'spec', 'resourceClaims', index) };
  });
}

function limitObstacles(kueue: Kueue, resource: Resource, pods: PodSet): Obstacle[] {
  const limitRanges = kueue.limitRanges(resource);
  if (limitRanges.some(({ object }) => holdsUnknown(object.spec))) return [];
  const spec = mapAt(pods.template, 'spec');
  const found = (fault: Fault | undefined, path: FieldPath): Obstacle[] =>
    fault ? [{ type: 'outsideLimits', ...fault, path: pathIn(pods, 'spec', ...path) }] : [];
  const containers = flatMapped(['initContainers', 'containers'], (field) =>
    listAt(spec, field).map((container, index) => ({ container, path: [field, index, 'resources'] })),
  );
  if (containers.some(({ container }) => holdsUnknown(mapAt(container, 'resources')))) return [];
  const written = (path: FieldPath): JsonMap => mapAt(resource.object, ...pods.path, 'spec', ...path);
  const total: Requests = limitRanges.length === 0 ? new Map() : kueue.costOf(resource, spec).requested;
  return [
    ...flatMapped(containers, ({ container, path }) =>
      found(containerFault(container, limitRanges, written(path)), path),
    ),
    ...found(rangeFault(limitRanges, 'Pod', `a ${pods.name} pod requests`, total), []),
  ];
}

function containerFault(container: Json, limitRanges: readonly Resource[], written: JsonMap): Fault | undefined {
  const { requests, limits } = containerResources(container, limitRanges);
  const who = `the container ${stringAt(container, 'name') ?? ''}`;
  return (
    rangeFault(limitRanges, 'Container', `${who} requests`, requests) ??
    rangeFault(limitRanges, 'Container', `${who} has a limit of`, limits) ??
    excessFault(who, requests, limits, written)
  );
}

function rangeFault(limitRanges: readonly Resource[], type: string, who: string, amounts: Requests): Fault | undefined {
  for (const { name, object } of limitRanges) {
    for (const [side, resource, bound] of boundsIn(object, type)) {
      const amount = amounts.get(resource) ?? bound;
      if (side === 'max' ? amount <= bound : amount >= bound) continue;
      const reason = `${who} ${showAmount(resource, amount)} ${resource}, and the LimitRange ${name} has a ${type} ${side} of ${showAmount(resource, bound)}`;
      return { reason, fix: `Ask for ${side === 'max' ? 'less' : 'more'}, or change the LimitRange.` };
    }
  }
  return undefined;
}

function boundsIn(limitRange: JsonMap, type: string): (readonly [side: string, resource: string, bound: Quantity])[] {
  const entries = listAt(limitRange, 'spec', 'limits').filter((limit) => stringAt(limit, 'type') === type);
  return flatMapped(entries, (limit) =>
    flatMapped(['max', 'min'], (side) => [...firstOf([mapAt(limit, side)])].map((bound) => [side, ...bound] as const)),
  );
}

/** A request and a limit that are both `written` in a pod template are the pod rules' to compare. */
function excessFault(who: string, requests: Requests, limits: Requests, written: JsonMap): Fault | undefined {
  for (const [resource, limit] of limits) {
    const amount = requests.get(resource) ?? 0n;
    const isWritten =
      resource in mapAt(written, 'limits') && firstOf([mapAt(written, 'requests')]).get(resource) === amount;
    if (amount <= limit || isWritten) continue;
    const reason = `with all that Kueue fills in, ${who} requests ${showAmount(resource, amount)} ${resource} and has a limit of ${showAmount(resource, limit)}`;
    return { reason, fix: 'Set both, with the limit at least as high as the request.' };
  }
  return undefined;
}
