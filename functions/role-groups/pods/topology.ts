// Exclusive topology: a group has a topology domain to itself.
import { type Json, type JsonMap, listAt, stringAt, withValue } from '../../../lib/json';
import { qualifiedNameFault } from '../../../lib/kubernetes/names';
import { annotationOf, labelsOf, withAnnotations } from '../../../lib/kubernetes/object';
import { DISABLE_EXCLUSIVE, EXCLUSIVE_TOPOLOGY, OLD_EXCLUSIVE_TOPOLOGY, PREFIX } from '../spec/api';
import type { Group, GroupSpec } from '../spec/group';
import type { GroupReporter } from '../spec/reporter';
import { RULES } from '../spec/rules';

const HASH_LABEL = `${PREFIX}group-unique-hash`;
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

export function readTopologyKey({ annotations }: GroupSpec, reporter: GroupReporter): string | undefined {
  const old = annotations.get(OLD_EXCLUSIVE_TOPOLOGY);
  const isOldRead = reporter.source.version === 'v1alpha1';
  if (old && !isOldRead) {
    const message = `${OLD_EXCLUSIVE_TOPOLOGY} does nothing in v1alpha2; use ${EXCLUSIVE_TOPOLOGY}.`;
    reporter.report(RULES.ignored, old, message);
  }
  const annotation = annotations.get(EXCLUSIVE_TOPOLOGY) ?? (isOldRead ? old : undefined);
  if (!annotation) return undefined;
  const fault = qualifiedNameFault(annotation.text ?? '');
  if (fault) reporter.report(RULES.invalidSpec, annotation, `The topology key "${annotation.text ?? ''}" ${fault}.`);
  return annotation.text;
}

export function withExclusiveTopology(pod: JsonMap, topologyKey: string, { uid }: Group): JsonMap {
  if (annotationOf(pod, DISABLE_EXCLUSIVE)) return pod;
  // The terms select this label. The controller never sets it, which leaves them nothing to match.
  const labelled = withValue(pod, ['metadata', 'labels'], { ...labelsOf(pod), [HASH_LABEL]: uid });
  const marked = withAnnotations(labelled, { [EXCLUSIVE_TOPOLOGY]: topologyKey });
  const expression = (operator: string, values?: string[]): JsonMap => ({ key: HASH_LABEL, operator, values });
  const additions = Object.entries({
    podAffinity: [expression('In', [uid])],
    podAntiAffinity: [expression('Exists'), expression('NotIn', [uid])],
  });
  const termsOf = (kind: string): readonly Json[] => listAt(pod, 'spec', 'affinity', kind, REQUIRED);
  const usesKey = (term: Json): boolean => stringAt(term, 'topologyKey') === topologyKey;
  if (additions.every(([kind]) => termsOf(kind).some(usesKey))) return marked;
  return additions.reduce((result, [kind, matchExpressions]) => {
    const term = { labelSelector: { matchExpressions }, topologyKey };
    return withValue(result, ['spec', 'affinity', kind, REQUIRED], [...termsOf(kind), term]);
  }, marked);
}
