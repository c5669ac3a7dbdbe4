// How few replicas a workload may have once an autoscaler decides, whatever its own spec says.
import type { Lookup, Resource } from '../function';
import { numberAt, stringAt } from '../json';
import { lazy } from '../lazy';
import { effectiveNamespace } from '../kubernetes/identity';

/** Each kind, the fields that may hold its minimum, and what that is without them. */
const AUTOSCALERS = [
  [{ group: 'autoscaling', kind: 'HorizontalPodAutoscaler' }, ['minReplicas'], 1],
  // KEDA makes a HorizontalPodAutoscaler of its own, and goes below it.
  [{ group: 'keda.sh', kind: 'ScaledObject' }, ['idleReplicaCount', 'minReplicaCount'], 0],
] as const;

/** Makes the function that gives that minimum, or undefined for a workload that nothing scales. */
export function minReplicasReader(known: Lookup): (workload: Resource) => number | undefined {
  const minimums = lazy(() => {
    const byTarget = new Map<string, number>();
    for (const [kind, fields, absent] of AUTOSCALERS) {
      for (const scaler of known.list(kind)) {
        const target = (field: string): string | undefined => stringAt(scaler.object, 'spec', 'scaleTargetRef', field);
        const least = fields.flatMap((field) => numberAt(scaler.object, 'spec', field) ?? [])[0] ?? absent;
        const key = `${target('kind') ?? 'Deployment'} ${effectiveNamespace(scaler)}/${target('name') ?? ''}`;
        byTarget.set(key, least);
      }
    }
    return byTarget;
  });
  return (workload) =>
    minimums().size === 0
      ? undefined
      : minimums().get(`${workload.kind} ${effectiveNamespace(workload)}/${workload.name}`);
}
