import type { Budget } from '../../../lib/cel';
import { entryFor } from '../../../lib/collections';
import type { Resource, View } from '../../../lib/function';
import { entriesOf, stringAt } from '../../../lib/json';
import { effectiveNamespace } from '../../../lib/kubernetes/identity';
import { NAMESPACE } from '../../../lib/kubernetes/kinds';
import { type GroupKind, kindKey } from '../../../lib/kubernetes/object';
import { matches, namespaceLabels, type Requirement, type Selector } from '../../../lib/kubernetes/selector';
import { storedLabels } from '../../../lib/schema/stored-form';
import { compareText } from '../../../lib/text';
import type { Catalogue } from '../compile/catalogue';
import type { Query } from '../compile/external-ref';

const STEPS_PER_CANDIDATE = 10;

type Index = ReadonlyMap<string, readonly Resource[]>;

/** What references and watches see in one round: the input, and what the round before generated. */
export class ObjectIndex {
  private readonly named = new Map<string, ReadonlyMap<string, Resource>>();
  private readonly listed = new Map<string, readonly Resource[]>();
  private readonly indexes = new Map<string, Index>();
  private readonly answers = new Map<string, readonly Resource[]>();

  constructor(
    private readonly view: View,
    private readonly catalogue: Catalogue,
    /** By `kindKey`. */
    private readonly generated: ReadonlyMap<string, readonly Resource[]>,
  ) {}

  generatedOf(kind: GroupKind): readonly Resource[] {
    return this.generated.get(kindKey(kind)) ?? [];
  }

  /** Unlike a watch, a name also finds an object that is never applied. */
  get(kind: GroupKind, name: string, namespace: string): Resource | undefined {
    const { sources, known } = this.view;
    const generated = entryFor(
      this.named,
      kindKey(kind),
      () => new Map(this.generatedOf(kind).map((each) => [placeOf(each), each])),
    );
    const place = placeOf({ name, namespace: this.view.isClusterScoped(kind) ? '' : namespace });
    return sources.get(kind, name, namespace) ?? generated.get(place) ?? known.get(kind, name, namespace);
  }

  /** Ordered by the text `namespace/name`. The same question gets the same list. */
  watch(kind: GroupKind, query: Query, budget: Budget): readonly Resource[] {
    return entryFor(this.answers, kindKey(kind) + JSON.stringify(query), () => {
      const candidates = this.candidates(kind, query);
      budget.spend(STEPS_PER_CANDIDATE * candidates.length);
      const inNamespace = this.namespaceTest(kind, query);
      return candidates.filter(
        (each) => inNamespace(each) && (query.selector.length === 0 || matches(query.selector, storedLabels(each))),
      );
    });
  }

  private namespaceTest(kind: GroupKind, { namespace, namespaceSelector }: Query): (resource: Resource) => boolean {
    if (namespace !== '') return (resource) => effectiveNamespace(resource) === namespace;
    if (namespaceSelector.length === 0) return () => true;
    // As for a webhook's namespaceSelector: a Namespace is tested itself, and any other cluster-scoped object passes.
    if (kindKey(kind) === kindKey(NAMESPACE)) return (resource) => matches(namespaceSelector, storedLabels(resource));
    if (this.view.isClusterScoped(kind)) return () => true;
    const verdicts = new Map<string, boolean>();
    return (resource) => {
      const name = effectiveNamespace(resource);
      return entryFor(verdicts, name, () =>
        matches(namespaceSelector, namespaceLabels(name, this.applied(name)?.object)),
      );
    };
  }

  private applied(namespace: string): Resource | undefined {
    return this.index(NAMESPACE, 'name', ({ name }) => [name]).get(namespace)?.[0];
  }

  /** The shortest list that holds every match, so that many instances do not each scan the whole kind. */
  private candidates(kind: GroupKind, { namespace, selector }: Query): readonly Resource[] {
    const inNamespace =
      namespace === ''
        ? this.list(kind)
        : (this.index(kind, 'namespace', (each) => [effectiveNamespace(each)]).get(namespace) ?? []);
    return this.withLabels(kind, selector).reduce(
      (shortest, list) => (list.length < shortest.length ? list : shortest),
      inNamespace,
    );
  }

  private withLabels(kind: GroupKind, selector: Selector): (readonly Resource[])[] {
    return selector.flatMap((requirement) => {
      const term = requiredTerm(requirement);
      return term === undefined ? [] : [this.index(kind, 'label', labelTerms).get(term) ?? []];
    });
  }

  private index(kind: GroupKind, name: string, termsOf: (resource: Resource) => string[]): Index {
    return entryFor(this.indexes, `${kindKey(kind)} ${name}`, () => {
      const index = new Map<string, Resource[]>();
      for (const resource of this.list(kind)) {
        for (const term of termsOf(resource)) entryFor(index, term, (): Resource[] => []).push(resource);
      }
      return index;
    });
  }

  private list(kind: GroupKind): readonly Resource[] {
    return entryFor(this.listed, kindKey(kind), () => {
      const all = new Map([...this.view.known.list(kind), ...this.generatedOf(kind)].map((each) => [each.key, each]));
      return [...all.values()]
        .filter((each) => !each.local && !this.catalogue.consumes(each))
        .map((resource) => ({ resource, place: placeOf(resource) }))
        .sort((a, b) => compareText(a.place, b.place))
        .map(({ resource }) => resource);
    });
  }
}

function labelTerms(resource: Resource): string[] {
  return entriesOf(storedLabels(resource)).flatMap(([key, value]) => [key, `${key}=${stringAt(value) ?? ''}`]);
}

/** The one of `labelTerms` that every match has, if there is one. */
function requiredTerm({ key, operator, values }: Requirement): string | undefined {
  if (operator === 'Exists') return key;
  return operator === 'In' && values.length === 1 ? `${key}=${values.join()}` : undefined;
}

function placeOf(resource: Pick<Resource, 'namespace' | 'name'>): string {
  return `${effectiveNamespace(resource)}/${resource.name}`;
}
