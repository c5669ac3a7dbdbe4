// The quota that pods hold because they never finish. Whatever may finish, shrink or never start is left out.
import { groupBy } from '../collections';
import type { Resource, View } from '../function';
import { listAt, stringAt } from '../json';
import { DEPLOYMENT, POD, STATEFUL_SET } from '../kubernetes/kinds';
import { annotationOf, isKind } from '../kubernetes/object';
import { compareText } from '../text';
import { WORKLOAD_KINDS } from '../workloads';
import type { PodSet } from '../workloads/descriptor';
import type { Choice } from './fit';
import { standingReplicasReader } from './headroom';
import { ELASTIC_JOB } from './keys';
import { Ledger, type QueueClaim } from './ledger';
import { Prospects } from './prospects';
import { type Kueue, type Queued, queueingOf } from './queueing';
import { labelledPodsOf, podGroupOf, type Workload, workloadsOf } from './workloads';

const LONG_RUNNING = WORKLOAD_KINDS.filter((kind) => (kind.parts?.kind ?? kind).longRunning);

/** `judged` spares work: it is what `queuedIn` gives. */
export function standingDemand(view: View, kueue: Kueue, judged: readonly Prospects[] = []): Ledger {
  const replicasOf = standingReplicasReader(view);
  const byResource = groupBy(judged, ({ workload }) => workload.resource);
  const claims: QueueClaim[] = [];
  for (const resource of [...LONG_RUNNING, POD].flatMap((kind) => view.known.list(kind)).filter(neverEnds)) {
    // There the pods of a group are joined, and here each stands alone.
    const known = isKind(resource, POD) ? undefined : byResource.get(resource);
    for (const part of known ?? queuedPartsOf(kueue, resource).map((each) => new Prospects(kueue, each))) {
      addClaims(part, replicasOf(resource), claims);
    }
  }
  return new Ledger(kueue, claims);
}

/** What an object sends to queues, whether it is in git or only in the cluster. */
export function queuedPartsOf(kueue: Kueue, resource: Resource): Queued[] {
  const queued = (workloads: readonly Workload[]): Queued[] =>
    workloads.flatMap((workload) => {
      const queueing = queueingOf(kueue, workload);
      return queueing ? [{ workload, queueing }] : [];
    });
  const whole = queued(workloadsOf(resource, kueue.known));
  return whole.length > 0 ? whole : queued(labelledPodsOf(resource));
}

/** The stop policy of a ClusterQueue or a LocalQueue, if it is stopped. */
export function stopPolicyOf(queue: Resource | undefined): string | undefined {
  const policy = stringAt(queue?.object, 'spec', 'stopPolicy');
  return policy === 'None' ? undefined : policy;
}

function neverEnds(resource: Resource): boolean {
  const { object } = resource;
  // In a dump, what has an owner is counted with the owner, or ends with it.
  if (resource.role === 'context' && listAt(object.metadata, 'ownerReferences').length > 0) return false;
  if (isKind(resource, POD)) return (stringAt(object, 'spec', 'restartPolicy') ?? 'Always') === 'Always';
  return annotationOf(object, ELASTIC_JOB) !== 'true';
}

function addClaims(prospects: Prospects, replicas: number, claims: QueueClaim[]): void {
  const { workload } = prospects;
  const { localQueue, clusterQueue: queue } = prospects.queueing;
  if (!queue || replicas === 0 || (stopPolicyOf(queue.resource) ?? stopPolicyOf(localQueue))) return;
  const claimOn = ({ group, bundle, flavors: usable }: Choice): void => {
    const flavors = usable.length > 1 ? usable.toSorted(compareText) : usable;
    for (const { podSet, perPod } of bundle) {
      const pods = standingPods(workload, podSet, replicas);
      for (const resource of group.covered) {
        const amount = (perPod.get(resource) ?? 0n) * BigInt(pods);
        if (amount > 0n) claims.push({ workload: workload.resource, queue, resource, flavors, pods, amount });
      }
    }
  };
  choicesIfAdmitted(prospects).forEach(claimOn);
}

function choicesIfAdmitted({ fit, obstacles, refusal }: Prospects): readonly Choice[] {
  if (!fit || refusal) return [];
  const faults = [fit.uncovered, fit.refusals, fit.unplaceable, fit.torn, obstacles];
  return faults.some(({ length }) => length > 0) ? [] : fit.choices;
}

function standingPods(workload: Workload, { needed }: PodSet, replicas: number): number {
  const { resource, root, indirect, longRunning, copies } = workload;
  if (isKind(resource, DEPLOYMENT) || isKind(resource, STATEFUL_SET)) return replicas;
  if (!indirect) return podGroupOf(workload) === undefined ? replicas * needed : 0;
  const isScaledElsewhere = stringAt(resource.object, ...root, 'scaling', 'mode') === 'External';
  return longRunning && !isScaledElsewhere ? copies * needed : 0;
}
