// What in a change hurts a running cluster.
import { unique } from '../../lib/collections';
import type { Entry } from '../../lib/engine/assemble';
import type { Diagnostic } from '../../lib/engine/diagnostic';
import { entriesOf, isEqual, isList, isMap, type Json, type JsonMap, mapAt, stringAt, valueAt } from '../../lib/json';
import * as kinds from '../../lib/kubernetes/kinds';
import { type GroupKind, isKind } from '../../lib/kubernetes/object';
import { parseQuantity } from '../../lib/kubernetes/quantity';
import { loweredQuotas } from './quotas';

/** What the summary says before the number of objects, gravest first. */
export const HAZARD_TITLES = {
  'data-loss': 'Data may be lost',
  'deleted-queue': 'Queues deleted',
  immutable: 'Immutable fields changed',
  'lower-quota': 'Quota lowered',
  restart: 'Pods restart',
} as const;

export interface Hazard extends JsonMap {
  readonly type: keyof typeof HAZARD_TITLES;
  readonly message: string;
}

const DELETIONS: readonly (readonly [GroupKind, Hazard['type'], string])[] = [
  [kinds.CLUSTER_QUEUE, 'deleted-queue', 'Deleted queue: its LocalQueues admit nothing more.'],
  [kinds.LOCAL_QUEUE, 'deleted-queue', 'Deleted queue: workloads that name it are not admitted.'],
  [kinds.VOLCANO_QUEUE, 'deleted-queue', 'Deleted queue: jobs that name it are not scheduled.'],
  [kinds.NAMESPACE, 'data-loss', 'Everything in a deleted Namespace goes with it.'],
  [kinds.CRD, 'data-loss', 'Every object of a deleted kind goes with it.'],
  [{ group: '', kind: 'PersistentVolumeClaim' }, 'data-loss', 'The volume of a deleted claim may be erased.'],
];

/** The fields of `spec` that a controller rolls its pods for. */
const ROLLED: readonly (readonly [GroupKind, ...string[]])[] = [
  [kinds.DAEMON_SET, 'template'],
  [kinds.DEPLOYMENT, 'template'],
  [kinds.STATEFUL_SET, 'template'],
  [kinds.LEADER_WORKER_SET, 'leaderWorkerTemplate', 'networkConfig'],
];

export function removalHazards({ resource, object }: Entry): Hazard[] {
  // A cohort outlives its object, but not with the quota that the object held.
  if (isKind(resource, kinds.COHORT)) return quotaHazards(resource, object.spec, {});
  return DELETIONS.flatMap(([kind, type, message]) => (isKind(resource, kind) ? [{ type, message }] : []));
}

/** `findings` are those on the object. Each function knows which fields of its kinds are frozen, and has said so. */
export function updateHazards(before: Entry, after: Entry, findings: readonly Diagnostic[]): Hazard[] {
  const frozen = findings.filter(
    ({ rule, message }) => rule.endsWith('/immutable') || message.includes(' is immutable'),
  );
  const hazards = [
    ...unique(frozen.map(({ field = 'the object' }) => field)).map((field): Hazard => ({
      type: 'immutable',
      message: `The cluster refuses this: ${field} is immutable.`,
    })),
    ...quotaHazards(after.resource, before.object.spec, after.object.spec),
  ];
  return restarts(before, after) ? [...hazards, { type: 'restart', message: 'Pods will restart.' }] : hazards;
}

function quotaHazards(kind: GroupKind, before: Json | undefined, after: Json | undefined): Hazard[] {
  return loweredQuotas(kind, before, after).map((text) => ({ type: 'lower-quota', message: `Lower quota: ${text}.` }));
}

function restarts(before: Entry, after: Entry): boolean {
  const [old, now] = [mapAt(before.object, 'spec'), mapAt(after.object, 'spec')];
  const isHeld = now.paused === true || stringAt(now, 'updateStrategy', 'type') === 'OnDelete';
  if (isHeld || old.replicas === 0 || now.replicas === 0) return false;
  const [, ...fields] = ROLLED.find(([kind]) => isKind(after.resource, kind)) ?? [];
  return fields.some((field) => !isEqual(stored(valueAt(old, field)), stored(valueAt(now, field))));
}

/** As the server keeps it: 1Gi is 1024Mi, and null or an empty list is nothing. */
function stored(value: Json | undefined, key = ''): Json | undefined {
  if (isList(value)) return value.length === 0 ? undefined : value.map((item) => stored(item) ?? null);
  if (!isMap(value)) return value ?? undefined;
  const holdsAmounts = key === 'requests' || key === 'limits';
  return Object.fromEntries(
    entriesOf(value).map(([name, child]) => [
      name,
      holdsAmounts ? (parseQuantity(child) ?? child) : stored(child, name),
    ]),
  );
}
