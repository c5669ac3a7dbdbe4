// Volcano's webhook refuses a Queue whose parent is not there yet, and Argo CD orders custom resources by name alone.
import { SYNC_WAVE } from '../../lib/engine/apply-order';
import type { Entry } from '../../lib/engine/assemble';
import { stringAt } from '../../lib/json';
import { CRD, VOLCANO_QUEUE } from '../../lib/kubernetes/kinds';
import { annotationOf, isKind, withAnnotations } from '../../lib/kubernetes/object';

/** Below 0, so that queues also come before the Jobs that name them. Volcano's trees are at most 5 deep by default. */
const TOP_WAVE = -10;

/** Gives each Volcano Queue the wave after its parent's. A wave that the user wrote stays. Takes apply order. */
export function withQueueWaves(objects: readonly Entry[]): Entry[] {
  const ownWave = (entry: Entry): string | undefined => annotationOf(entry.object, SYNC_WAVE);
  const crd = objects.find(
    ({ resource }) => isKind(resource, CRD) && resource.name === `queues.${VOLCANO_QUEUE.group}`,
  );
  const top = crd ? Number(ownWave(crd) ?? 0) : TOP_WAVE;
  const waves = new Map<string, number>();
  return objects.map((entry) => {
    const { resource, object } = entry;
    if (!isKind(resource, VOLCANO_QUEUE)) return entry;
    const parent = stringAt(object, 'spec', 'parent');
    const parentWave = waves.get(parent === undefined || parent === '' ? 'root' : parent);
    const written = ownWave(entry) ?? (resource.skip ? '0' : undefined);
    const wave = written === undefined ? (parentWave ?? top - 1) + 1 : Number(written) || 0;
    waves.set(resource.name, wave);
    return written === undefined ? { ...entry, object: withAnnotations(object, { [SYNC_WAVE]: String(wave) }) } : entry;
  });
}
