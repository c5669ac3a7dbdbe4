import { entryFor } from '../../lib/collections';
import type { Resource } from '../../lib/engine/resource';
import { entriesOf, type JsonMap } from '../../lib/json';
import { holds, namespaceLabels, type Requirement, type Selector } from '../../lib/kubernetes/selector';

export interface Labelled {
  readonly resource: Resource;
  readonly labels: JsonMap;
}

interface Holders {
  readonly all: Labelled[];
  readonly byValue: Map<unknown, Labelled[]>;
}

export function labelled(resource: Resource): Labelled {
  return { resource, labels: namespaceLabels(resource.name, resource.object) };
}

/** Finds the namespaces that a selector matches, starting from its narrowest requirement instead of from all. */
export function indexNamespaces(namespaces: readonly Labelled[]): (selector: Selector) => readonly Labelled[] {
  const byKey = new Map<string, Holders>();
  for (const namespace of namespaces) {
    for (const [key, value] of entriesOf(namespace.labels)) {
      const holders = entryFor(byKey, key, (): Holders => ({ all: [], byValue: new Map() }));
      holders.all.push(namespace);
      entryFor(holders.byValue, value ?? '', (): Labelled[] => []).push(namespace);
    }
  }
  const isPositive = ({ operator }: Requirement): boolean => operator === 'In' || operator === 'Exists';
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
  return (selector) => {
    const [narrowest, ...others] = selector.toSorted((a, b) => sizeOf(a) - sizeOf(b));
    if (!narrowest) return namespaces;
    return entryFor(found, JSON.stringify(selector), () =>
      meeting(narrowest).filter(({ labels }) => others.every((requirement) => holds(requirement, labels))),
    );
  };
}
