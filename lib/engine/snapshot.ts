import { entryFor } from '../collections';
import { type GroupKind, kindKey, type KubeObject } from '../kubernetes/object';
import { compareText } from '../text';
import type { Contribution, KindChanges } from './contribution';
import type { Intake } from './intake';
import { overlay } from './overlay';
import type { Resource } from './resource';
import { Shelf, Table } from './table';
import type { Lookup, View } from './view';

/** Stands for a read of which kinds there are. */
const EVERY_KIND = '*';

/** The input with some contributions laid over it. A kind is worked out when it is first read. */
export class Snapshot implements View {
  readonly sources: Lookup;
  readonly items: Lookup;
  readonly context: Lookup;
  readonly known: Lookup;
  readonly base: Lookup;
  readonly previous: Lookup;
  readonly defaultNamespace: string | undefined;
  private readonly kindsRead = new Set<string>();

  constructor(
    private readonly intake: Intake,
    private readonly contributions: readonly Contribution[],
    reader?: string,
  ) {
    const { item, context, base } = intake.shelves;
    const previous = intake.previous.get(reader ?? '') ?? new Shelf();
    const changesTo = (kind: string): KindChanges[] => contributions.flatMap(({ kinds }) => kinds.get(kind) ?? []);
    const sources = cached((kind) => overlay(item.table(kind), changesTo(kind)));
    const items = cached((kind) => sources(kind).filter(({ local }) => !local));
    this.sources = this.tracked(sources);
    this.items = this.tracked(items);
    this.known = this.tracked(cached((kind) => union(context.table(kind), items(kind))));
    this.context = this.fixed(context);
    this.base = this.fixed(base);
    this.previous = this.fixed(previous);
    this.defaultNamespace = intake.identities.defaultNamespace;
  }

  isClusterScoped(kind: GroupKind): boolean {
    return this.intake.identities.scopes.isClusterScoped(kind);
  }

  identify(object: KubeObject): Resource {
    return this.intake.identities.resourceOf(object, 'item');
  }

  hasRead(kind: string): boolean {
    return this.kindsRead.has(kind) || this.kindsRead.has(EVERY_KIND);
  }

  private fixed(shelf: Shelf): Lookup {
    return this.lookup(
      (kind) => shelf.table(kind),
      () => [...shelf.tables.keys()],
    );
  }

  private tracked(tableOf: (kind: string) => Table): Lookup {
    const read = (kind: string): Table => {
      this.kindsRead.add(kind);
      return tableOf(kind);
    };
    return this.lookup(read, () => {
      this.kindsRead.add(EVERY_KIND);
      const { item, context } = this.intake.shelves;
      const all = [item.tables, context.tables, ...this.contributions.map(({ kinds }) => kinds)];
      return [...new Set(all.flatMap((byKind) => [...byKind.keys()]))];
    });
  }

  private lookup(tableOf: (kind: string) => Table, candidates: () => string[]): Lookup {
    const { identities } = this.intake;
    return {
      list: (kind) => tableOf(kindKey(kind)).list(),
      get: (kind, name, namespace) => {
        const { byKey } = tableOf(kindKey(kind));
        return byKey.size === 0 ? undefined : byKey.get(identities.keyOf(kind, name, namespace));
      },
      kinds: () =>
        candidates()
          .sort(compareText)
          .flatMap((key) => {
            const [first] = tableOf(key).byKey.values();
            return first ? [{ group: first.group, kind: first.kind }] : [];
          }),
    };
  }
}

function union(under: Table, over: Table): Table {
  return under.byKey.size === 0 ? over : new Table([...under.byKey.values(), ...over.byKey.values()]);
}

function cached(make: (kind: string) => Table): (kind: string) => Table {
  const tables = new Map<string, Table>();
  return (kind) => tables.get(kind) ?? entryFor(tables, kind, () => make(kind));
}
