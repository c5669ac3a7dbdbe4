import { entryFor } from '../../lib/collections';
import type { Resource } from '../../lib/function';
import { entriesOf, type JsonMap } from '../../lib/json';
import { holds, namespaceLabels, type Requirement, type Selector } from '../../lib/kubernetes/selector';

/** A requirement that leaves out no more namespaces than this is not worth a list of all the others. */
const FEW = 100;

export interface Labelled {
  readonly resource: Resource;
  readonly labels: JsonMap;
}

/** The namespaces that a selector matches: those of `pool` that also meet `exceptions`, which few do not. */
export interface Selection {
  /** The same list for selectors that differ only in their exceptions. */
  readonly pool: readonly Labelled[];
  readonly exceptions: Selector;
}

interface Holders {
  readonly all: Labelled[];
  readonly byValue: Map<unknown, Labelled[]>;
}

export function labelled(resource: Resource): Labelled {
  return { resource, labels: namespaceLabels(resource.name, resource.object) };
}

/** It is met only by a namespace that has the label. */
export function isPositive({ operator }: Requirement): boolean {
  return operator === 'In' || operator === 'Exists';
}

/** Finds the namespaces that a selector matches, starting from its narrowest requirement instead of from all. */
export function indexNamespaces(namespaces: readonly Labelled[]): (selector: Selector) => Selection {
  const byKey = new Map<string, Holders>();
  for (const namespace of namespaces) {
    for (const [key, value] of entriesOf(namespace.labels)) {
      const holders = entryFor(byKey, key, (): Holders => ({ all: [], byValue: new Map() }));
      holders.all.push(namespace);
      entryFor(holders.byValue, value ?? '', (): Labelled[] => []).push(namespace);
    }
  }
  /** The namespaces that have what a requirement names, in disjoint lists. */
  const named = ({ key, values }: Requirement): Labelled[][] => {
    const holders = byKey.get(key);
    if (!holders) return [];
    return values.length === 0 ? [holders.all] : [...new Set(values)].map((value) => holders.byValue.get(value) ?? []);
  };
  const sizeOf = (requirement: Requirement): number => {
    const size = named(requirement).reduce((sum, list) => sum + list.length, 0);
    return isPositive(requirement) ? size : namespaces.length - size;
  };
  const found = new Map<string, readonly Labelled[]>();
  const meeting = (requirement: Requirement): readonly Labelled[] =>
    entryFor(found, JSON.stringify(requirement), () =>
      isPositive(requirement)
        ? named(requirement).flat()
        : namespaces.filter(({ labels }) => holds(requirement, labels)),
    );
  const matching = (selector: Selector): readonly Labelled[] => {
    const [narrowest, ...others] = selector.toSorted((a, b) => sizeOf(a) - sizeOf(b));
    if (!narrowest) return namespaces;
    return entryFor(found, JSON.stringify(selector), () =>
      meeting(narrowest).filter(({ labels }) => others.every((requirement) => holds(requirement, labels))),
    );
  };
  const isException = (requirement: Requirement): boolean =>
    !isPositive(requirement) && namespaces.length - sizeOf(requirement) <= FEW;
  return (selector) => ({
    pool: matching(selector.filter((requirement) => !isException(requirement))),
    exceptions: selector.filter(isException),
  });
}
