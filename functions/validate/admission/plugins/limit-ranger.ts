// Follows Kubernetes 1.34, plugin/pkg/admission/limitranger.
import type { FieldPath } from '../../../../lib/field-path';
import type { Resource } from '../../../../lib/function';
import {
  entriesOf,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  type MutableMap,
  setOwn,
  stringAt,
  valueAt,
} from '../../../../lib/json';
import { withAnnotations } from '../../../../lib/kubernetes/object';
import { containersTotal, limitEntriesIn, sizeOf, type Tally } from '../../../../lib/kubernetes/pod-requests';
import { amountOf, type Quantity, UNIT } from '../../../../lib/kubernetes/quantity';
import { holdsUnknown, isUnknownAt, unknownText } from '../../../../lib/kubernetes/unknown';
import { onceForEqual } from '../../../../lib/recurring';
import { withContainers } from '../../../../lib/schema/decoded-form';
import { defaultsOf, filledIn } from '../../../../lib/schema/defaults';
import { allowsOvercommit } from '../../server/pod/resources';
import { containersOf, type Mutation, type Objection } from '../request/request';
import { ADMISSION } from '../request/rules';
import { amountsIn, podTotal, showAmount, type Side, SIDES } from './amounts';

const DEFAULT_FIELDS = { requests: 'defaultRequest', limits: 'default' };
const NOUNS = { requests: 'request', limits: 'limit' };

/** What an entry of a LimitRange is held against. */
interface Subject extends Readonly<Record<Side, Tally>> {
  readonly type: string;
  /** As a message names it. */
  readonly name: string;
  pathOf(side: Side, resource: string): FieldPath;
  isUnknown(side: Side, resource: string): boolean;
}

interface Range extends JsonMap {
  readonly name: string;
  readonly entries: readonly Json[];
}

function rangesOf(limitRanges: readonly Resource[]): Range[] {
  return limitRanges.map(({ name, object }) => ({ name, entries: listAt(object, 'spec', 'limits') }));
}

/** Most pods need no default and break no bound. That is found once for equal amounts, whatever the names. */
export class LimitRanger {
  private readonly isUntouched = onceForEqual((pod: JsonMap, entries: readonly Json[]) => {
    const ranges = [{ name: '', entries }];
    return withLimitDefaults(pod, ranges).object === pod && podLimitObjections(pod, ranges).length === 0;
  });

  /** The same pod comes twice in a row, for its defaults and for its bounds. */
  private last: { readonly pod: JsonMap; readonly limitRanges: readonly Resource[] } | undefined;

  withDefaults(pod: JsonMap, limitRanges: readonly Resource[]): Mutation {
    return this.leavesAlone(pod, limitRanges)
      ? { object: pod, objections: [] }
      : withLimitDefaults(pod, rangesOf(limitRanges));
  }

  objections(pod: JsonMap, limitRanges: readonly Resource[]): Objection[] {
    return this.leavesAlone(pod, limitRanges) ? [] : podLimitObjections(pod, rangesOf(limitRanges));
  }

  private leavesAlone(pod: JsonMap, limitRanges: readonly Resource[]): boolean {
    if (limitRanges.length === 0 || (pod === this.last?.pod && limitRanges === this.last.limitRanges)) return true;
    const isUntouched = this.isUntouched({ spec: sizeOf(mapAt(pod.spec)) }, limitEntriesIn(limitRanges));
    if (isUntouched) this.last = { pod, limitRanges };
    return isUntouched;
  }
}

function entriesFor({ entries }: Range, type: string): JsonMap[] {
  return entries.filter(isMap).filter((entry) => entry.type === type);
}

/** Where two ranges have different defaults, the server may take either. */
function defaultsIn(ranges: readonly Range[], side: Side): JsonMap {
  const defaults: MutableMap = {};
  for (const entry of ranges.flatMap((range) => entriesFor(range, 'Container'))) {
    const field = DEFAULT_FIELDS[side];
    const amounts = { ...mapAt(defaultsOf('core.v1.LimitRangeItem', entry), field), ...mapAt(entry, field) };
    for (const [name, amount] of entriesOf(amounts)) {
      const isContested = name in defaults && amountOf(defaults[name]) !== amountOf(amount);
      setOwn(defaults, name, isContested ? unknownText('which LimitRange gives the default') : amount);
    }
  }
  return defaults;
}

function withLimitDefaults(pod: JsonMap, ranges: readonly Range[]): Mutation {
  const defaults = { requests: defaultsIn(ranges, 'requests'), limits: defaultsIn(ranges, 'limits') };
  const withSide = (container: JsonMap, side: Side): JsonMap => {
    const written = mapAt(container, 'resources', side);
    const isComplete = Object.keys(defaults[side]).every((name) => name in written);
    return isComplete ? container : filledIn(container, { resources: { [side]: defaults[side] } });
  };
  const object = withContainers(pod, (container) => SIDES.reduce(withSide, container));
  if (object === pod) return { object, objections: [] };
  return {
    object: withAnnotations(object, { 'kubernetes.io/limit-ranger': unknownText('limit-ranger') }),
    objections: [
      ...containersOf(object).flatMap(({ path }) => contradictions(containerAt(object, path), pod, ranges)),
      ...outgrown(object, pod),
    ],
  };
}

/** Requests that no longer suit their limits. Those that never did are the pod rules' to report. */
function contradictions(subject: Subject, written: JsonMap, ranges: readonly Range[]): Objection[] {
  return [...subject.requests].flatMap(([resource, request]) => {
    const limit = subject.limits.get(resource);
    if (limit === undefined || valueAt(written, ...subject.pathOf('limits', resource)) != null) return [];
    if (allowsOvercommit(resource) ? request <= limit : request === limit) return [];
    const giver = ranges.find((range) => resource in defaultsIn([range], 'limits'))?.name ?? '';
    const message = `The LimitRange ${giver} gives ${subject.name} a ${resource} limit of ${showAmount(resource, limit)}, which does not allow its request of ${showAmount(resource, request)}. Write a limit.`;
    return [{ rule: ADMISSION.limitRange, path: subject.pathOf('requests', resource), message }];
  });
}

/** What the pod sets for itself must still cover its containers: their requests together, and each one's limit. */
function outgrown(pod: JsonMap, written: JsonMap): Objection[] {
  const needed = (object: JsonMap, side: Side, resource: string): Quantity => {
    const amountsOf = (container: Json): Tally => amountsIn(mapAt(container, 'resources', side));
    if (side === 'requests') return containersTotal(mapAt(object.spec), amountsOf).get(resource) ?? 0n;
    return listAt(object, 'spec', 'containers')
      .map((each) => amountsOf(each).get(resource) ?? 0n)
      .reduce((a, b) => (a > b ? a : b), 0n);
  };
  return SIDES.flatMap((side) =>
    [...amountsIn(mapAt(pod, 'spec', 'resources', side))].flatMap(([resource, amount]) => {
      const need = needed(pod, side, resource);
      if (need <= amount || needed(written, side, resource) > amount) return [];
      const message = `With the defaults of a LimitRange, the containers have a ${resource} ${NOUNS[side]} of ${showAmount(resource, need)}, which is above the pod's own of ${showAmount(resource, amount)}.`;
      return [{ rule: ADMISSION.limitRange, path: ['spec', 'resources', side, resource], message }];
    }),
  );
}

function subjectAt(object: JsonMap, resources: FieldPath, type: string, name: string): Subject {
  return {
    type,
    name,
    requests: amountsIn(mapAt(object, ...resources, 'requests')),
    limits: amountsIn(mapAt(object, ...resources, 'limits')),
    pathOf: (side, resource) => [...resources, side, resource],
    isUnknown: (side, resource) => isUnknownAt(object, [...resources, side, resource]),
  };
}

function containerAt(pod: JsonMap, path: FieldPath): Subject {
  return subjectAt(pod, [...path, 'resources'], 'Container', `the container ${stringAt(pod, ...path, 'name') ?? ''}`);
}

function podLimitObjections(pod: JsonMap, ranges: readonly Range[]): Objection[] {
  const containers = containersOf(pod).map(({ path }) => containerAt(pod, path));
  const whole = (): Subject => ({
    type: 'Pod',
    name: 'the pod',
    requests: podTotal(pod, 'requests'),
    limits: podTotal(pod, 'limits'),
    pathOf: () => ['spec', 'containers'],
    isUnknown: (side, resource) =>
      holdsUnknown(valueAt(pod, 'spec', 'resources')) || containers.some((each) => each.isUnknown(side, resource)),
  });
  const subjects = ranges.some((range) => entriesFor(range, 'Pod').length > 0) ? [...containers, whole()] : containers;
  return subjects.flatMap((subject) => objectionsTo(subject, ranges));
}

export function claimLimitObjections(claim: JsonMap, limitRanges: readonly Resource[]): Objection[] {
  const subject = subjectAt(claim, ['spec', 'resources'], 'PersistentVolumeClaim', 'the claim');
  // A claim's limits are not read: its request is held against both bounds.
  return objectionsTo(
    { ...subject, limits: subject.requests, pathOf: (_, resource) => subject.pathOf('requests', resource) },
    rangesOf(limitRanges),
  );
}

/** The side that breaks a bound, and how. */
type Breach = readonly [side: Side, clause: string] | undefined;

const BOUNDS: Readonly<Record<string, (subject: Subject, resource: string, bound: Quantity) => Breach>> = {
  min: (subject, resource, least) => breach(subject, resource, ['requests', 'limits'], (amount) => amount < least),
  max: (subject, resource, most) =>
    breach(
      subject,
      resource,
      subject.limits === subject.requests ? ['requests'] : ['limits', 'requests'],
      (amount) => amount > most,
    ),
  maxLimitRequestRatio: ({ requests, limits }, resource, ratio) => {
    const [request, limit] = [requests.get(resource), limits.get(resource)];
    if (!request) return ['requests', 'has no request above 0'];
    if (!limit) return ['limits', 'has no limit above 0'];
    const amounts = `has a limit of ${showAmount(resource, limit)} and a request of ${showAmount(resource, request)}`;
    return limit * UNIT > ratio * request ? ['limits', amounts] : undefined;
  },
};

/** The first of the sides must be there. */
function breach(
  subject: Subject,
  resource: string,
  sides: readonly Side[],
  isOutside: (amount: Quantity) => boolean,
): Breach {
  for (const side of sides) {
    const amount = subject[side].get(resource);
    if (amount === undefined && side === sides[0]) return [side, `has no ${NOUNS[side]}`];
    if (amount !== undefined && isOutside(amount)) {
      return [side, `has a ${NOUNS[side]} of ${showAmount(resource, amount)}`];
    }
  }
  return undefined;
}

function objectionsTo(subject: Subject, ranges: readonly Range[]): Objection[] {
  const against = (range: Range, entry: JsonMap): Objection[] =>
    Object.entries(BOUNDS).flatMap(([field, breachOf]) =>
      [...amountsIn(mapAt(entry, field))].flatMap(([resource, bound]) => {
        const found = breachOf(subject, resource, bound);
        if (!found || SIDES.some((side) => subject.isUnknown(side, resource))) return [];
        const shown =
          field === 'maxLimitRequestRatio' ? String(Number(bound) / Number(UNIT)) : showAmount(resource, bound);
        const message = `The LimitRange ${range.name} has a ${field} of ${shown} for ${resource}, but ${subject.name} ${found[1]}.`;
        return [{ rule: ADMISSION.limitRange, path: subject.pathOf(found[0], resource), message }];
      }),
    );
  return ranges.flatMap((range) => entriesFor(range, subject.type).flatMap((entry) => against(range, entry)));
}
