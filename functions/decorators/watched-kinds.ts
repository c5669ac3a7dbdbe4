import type { Finding } from '../../lib/engine/outcome';
import type { View } from '../../lib/engine/view';
import { type GroupKind, parseApiVersion } from '../../lib/kubernetes/object';
import { builtInKinds } from '../../lib/schema/built-in';
import { nearest } from '../../lib/text';
import type { Definition } from './definition';
import { isWatch } from './graph-node';
import { RULES } from './rules';

/** A watch may be empty, so a misspelt kind would otherwise pass in silence, and all its output be pruned. */
export function unknownKinds({ resource, nodes }: Definition, view: View): Finding[] {
  return nodes.flatMap(({ id, path, action }) => {
    if (!isWatch(action) || view.known.list(action.kind).length > 0) return [];
    const fault = kindFault(action.kind);
    if (!fault) return [];
    const message = `Resource "${id}": ${fault}`;
    return { rule: RULES.unknownKind, on: resource, path: [...path, 'externalRef', 'kind'], message };
  });
}

function kindFault({ group, kind }: GroupKind): string | undefined {
  const served = builtInKinds().filter((each) => each.served);
  const inGroup = served.filter(({ apiVersion }) => parseApiVersion(apiVersion).group === group);
  if (inGroup.length === 0 || inGroup.some((each) => each.kind === kind)) return undefined;
  const meant = nearest(
    kind.replace(/List$/, ''),
    served.map((each) => each.kind),
  );
  const near = served.find((each) => each.kind === meant);
  const advice = near ? `Did you mean ${near.kind}, of ${near.apiVersion}?` : 'Check the apiVersion and the kind.';
  return `The watch matches nothing, since ${group === '' ? 'the core API' : group} has no kind ${kind}. ${advice}`;
}
