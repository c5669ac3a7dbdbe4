// A watch may be empty, so a misspelt kind would otherwise pass in silence, and all its output be pruned.
import type { RawFinding, View } from '../../../lib/function';
import { type Json, listAt, stringAt } from '../../../lib/json';
import { CRD } from '../../../lib/kubernetes/kinds';
import { type GroupKind, isKind, kindKey, parseApiVersion } from '../../../lib/kubernetes/object';
import { type BuiltInKind, builtInKinds } from '../../../lib/schema/built-in';
import { definedKind } from '../../../lib/schema/crd';
import { knownKindsOf } from '../../../lib/schema/known-kinds';
import { didYouMean, nearest } from '../../../lib/text';
import type { Catalogue } from '../compile/catalogue';
import type { Definition } from '../compile/definition';
import { isWatch } from '../compile/graph-node';
import { RULES } from '../compile/rules';

export function unknownKinds({ resource, nodes }: Definition, view: View, catalogue: Catalogue): RawFinding[] {
  return nodes.flatMap(({ id, path, action }) => {
    if (!isWatch(action) || view.known.list(action.kind).length > 0) return [];
    const served = builtInKinds().filter((each) => each.served);
    const isBuiltIn = served.some(({ apiVersion }) => parseApiVersion(apiVersion).group === action.kind.group);
    const fault = isBuiltIn ? builtInFault(action.kind, served) : customFault(action.kind, view, catalogue);
    if (!fault) return [];
    const rule = isBuiltIn ? RULES.unknownKind : RULES.undefinedKind;
    return { rule, on: resource, path: [...path, 'externalRef', 'kind'], message: `Resource "${id}": ${fault}` };
  });
}

function builtInFault({ group, kind }: GroupKind, served: readonly BuiltInKind[]): string | undefined {
  if (served.some((each) => each.kind === kind && parseApiVersion(each.apiVersion).group === group)) return undefined;
  const names = served.map((each) => each.kind);
  const meant = nearest(kind.replace(/List$/, ''), names);
  const near = served.find((each) => each.kind === meant);
  const advice = near ? `Did you mean ${near.kind}, of ${near.apiVersion}?` : 'Check the apiVersion and the kind.';
  return `The watch matches nothing, since ${group === '' ? 'the core API' : group} has no kind ${kind}. ${advice}`;
}

function customFault(kind: GroupKind, view: View, catalogue: Catalogue): string | undefined {
  const defined = [
    ...knownKindsOf(kind.group),
    ...view.known.list(CRD).map(({ object }) => definedKind(object)),
    ...catalogue.kinds(),
    ...catalogue.entries.flatMap(({ resource }) => templatedKinds(resource.object)),
  ];
  if (defined.some((each) => isKind(each, kind))) return undefined;
  const advice =
    didYouMean(kindKey(kind), [...defined, ...view.known.kinds()].map(kindKey)) ||
    ' Check the apiVersion and the kind.';
  return `The watch matches nothing, and the input has neither an object nor a CRD of the kind ${kindKey(kind)}.${advice}`;
}

function templatedKinds(definition: Json): GroupKind[] {
  return listAt(definition, 'spec', 'resources').map((resource) => ({
    group: parseApiVersion(stringAt(resource, 'template', 'apiVersion') ?? '').group,
    kind: stringAt(resource, 'template', 'kind') ?? '',
  }));
}
