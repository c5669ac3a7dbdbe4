import type { OutputObject } from '../../../lib/engine/assemble';
import { CRD, VOLCANO_QUEUE } from '../../../lib/kubernetes/kinds';
import { annotationOf, isKind, SYNC_WAVE, withAnnotations } from '../../../lib/kubernetes/object';
import { parentOf } from '../../../lib/volcano/queue-set';
import type { Command } from '../../command-line/command';
import { deliver, printStream } from '../../output/manifests';
import { renderRequest } from '../../rendering';
import { UsageError } from '../../system/errors';
import { requestFromEnvironment } from './parameters';

/** Below 0, so that queues also come before the Jobs that name them. Volcano's trees are at most 5 deep by default. */
const TOP_WAVE = -10;

export const argocd: Command = {
  name: 'argocd',
  operands: '',
  summary: "Be Argo CD's plugin: render the current folder as its environment says.",
  options: {},
  run({ operands }, terminal) {
    if (operands.length > 0) {
      throw new UsageError("argocd takes no path: Argo CD starts it in the Application's folder.");
    }
    const { findings, objects } = renderRequest(requestFromEnvironment(terminal.env));
    return deliver({ findings, objects: withQueueWaves(objects) }, terminal, printStream(terminal));
  },
};

/**
 * Volcano refuses a Queue whose parent is not there yet, and Argo CD orders custom resources by name alone. So each
 * Queue gets the wave after its parent's, unless the user wrote one. The objects must be in apply order.
 */
function withQueueWaves(objects: readonly OutputObject[]): OutputObject[] {
  const ownWave = (output: OutputObject): string | undefined => annotationOf(output.object, SYNC_WAVE);
  const crd = objects.find(
    ({ resource }) => isKind(resource, CRD) && resource.name === `queues.${VOLCANO_QUEUE.group}`,
  );
  const top = crd ? Number(ownWave(crd) ?? 0) : TOP_WAVE;
  const waves = new Map<string, number>();
  return objects.map((output) => {
    const { resource, object } = output;
    if (!isKind(resource, VOLCANO_QUEUE)) return output;
    const parentWave = waves.get(parentOf(resource));
    const written = ownWave(output) ?? (resource.skip ? '0' : undefined);
    const wave = written === undefined ? (parentWave ?? top - 1) + 1 : Number(written) || 0;
    waves.set(resource.name, wave);
    return written === undefined
      ? { ...output, object: withAnnotations(object, { [SYNC_WAVE]: String(wave) }) }
      : output;
  });
}
