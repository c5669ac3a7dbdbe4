// A misspelt custom kind has no schema and is expanded by no function, so it would pass with only a note.
import type { View } from '../../../lib/engine/view';
import * as KINDS from '../../../lib/kubernetes/kinds';
import { declaredKind, RESOURCE_GRAPH_DEFINITION } from '../../../lib/kubernetes/kro';
import type { GroupKind } from '../../../lib/kubernetes/object';
import { definedKind } from '../../../lib/schema/crd';
import { nearest } from '../../../lib/text';

const FAMILIAR = [RESOURCE_GRAPH_DEFINITION, ...Object.values(KINDS).filter((each) => typeof each !== 'string')];

/** The kind of the same group that was plainly meant. Undefined if this one may well exist. */
export function meantKind(view: View, { group, kind }: GroupKind): string | undefined {
  const inGroup = (kinds: readonly GroupKind[]): string[] =>
    kinds.filter((each) => each.group === group).map((each) => each.kind);
  const familiar = inGroup(FAMILIAR);
  const defined = inGroup(definedKinds(view));
  if (familiar.includes(kind) || defined.includes(kind)) return undefined;
  // A user's kinds may be one letter apart, so among those only the case counts as a slip.
  return defined.find((each) => each.toLowerCase() === kind.toLowerCase()) ?? nearest(kind, familiar);
}

function definedKinds({ known, sources }: View): GroupKind[] {
  return [
    ...known.list(KINDS.CRD).map(({ object }) => definedKind(object)),
    ...sources.list(RESOURCE_GRAPH_DEFINITION).flatMap(({ object }) => declaredKind(object) ?? []),
  ];
}
