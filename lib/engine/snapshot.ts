import { entryFor } from '../collections';
import type { Lookup, Resource, SchemaLookup, View } from '../function';
import { type GroupKind, kindKey, type KubeObject } from '../kubernetes/object';
import { firstOf } from '../schema/published';
import { compareText } from '../text';
import type { Contribution, KindChanges } from './contribution';
import type { Intake } from './intake';
import { rebase } from './rebase';
import { ResourceIndex, Table } from './resource-index';

/** Stands for a read of which kinds there are. */
const EVERY_KIND = '*';

/** Most kinds are changed by one function and read by several, which can share the table and its sort. */
const SHARED = new WeakMap<KindChanges, Table>();

/** Most runs have no context and no base, and ask both about every object. */
const NOTHING: Lookup = { list: () => [], get: () => undefined, kinds: () => [] };

/** Whose view it is. */
export interface Vantage {
  /** The function that reads, for the sake of its earlier output. */
  readonly reader?: string;
  /** A controller knows nothing of the sources that are never applied. */
  readonly isController?: boolean;
  /** In place of the previous revision's items. */
  readonly base?: ResourceIndex;
}

/** The input with some contributions laid over it. A kind is worked out when it is first read. */
export class Snapshot implements View {
  readonly sources: Lookup;
  readonly items: Lookup;
  readonly context: Lookup;
  readonly known: Lookup;
  readonly base: Lookup;
  readonly previous: Lookup;
  readonly defaultNamespace: string | undefined;
  readonly schemas: SchemaLookup;
  private readonly kindsRead = new Set<string>();

  constructor(
    private readonly intake: Intake,
    private readonly contributions: readonly Contribution[],
    { reader, isController, base = intake.indexes.base }: Vantage = {},
  ) {
    const { item, context } = intake.indexes;
    const previous = intake.previous.get(reader ?? '') ?? new ResourceIndex();
    const changesTo = (kind: string): KindChanges[] => contributions.flatMap(({ kinds }) => kinds.get(kind) ?? []);
    const sources = cached((kind) => overlay(item.table(kind), changesTo(kind)));
    const items = cached((kind) => sources(kind).filter(({ local }) => !local));
    this.sources = this.tracked(isController ? items : sources);
    this.items = this.tracked(items);
    const outside = (kind: string): Table =>
      union(context.table(kind), new Table(changesTo(kind).flatMap(({ assumed }) => assumed)));
    this.known = this.tracked((kind) => union(outside(kind), items(kind)));
    this.context = this.fixed(context);
    this.base = this.fixed(base);
    this.previous = this.fixed(previous);
    this.defaultNamespace = intake.identities.defaultNamespace;
    this.schemas = firstOf(intake.schemas);
  }

  isClusterScoped(kind: GroupKind): boolean {
    return this.intake.identities.isClusterScoped(kind);
  }

  identify(object: KubeObject): Resource {
    const { identities } = this.intake;
    return identities.resourceOf(identities.placed(object), 'item');
  }

  hasRead(kind: string): boolean {
    return this.kindsRead.has(kind) || this.kindsRead.has(EVERY_KIND);
  }

  private fixed(index: ResourceIndex): Lookup {
    const kinds = (): string[] => [...index.tables.keys()];
    return index.tables.size === 0 ? NOTHING : this.lookup((kind) => index.table(kind), kinds);
  }

  private tracked(tableOf: (kind: string) => Table): Lookup {
    const read = cached((kind) => {
      this.kindsRead.add(kind);
      return tableOf(kind);
    });
    return this.lookup(read, () => {
      this.kindsRead.add(EVERY_KIND);
      const { item, context } = this.intake.indexes;
      const all = [item.tables, context.tables, ...this.contributions.map(({ kinds }) => kinds)];
      return [...new Set(all.flatMap((byKind) => [...byKind.keys()]))];
    });
  }

  private lookup(tableOf: (kind: string) => Table, candidates: () => string[]): Lookup {
    const { identities } = this.intake;
    return {
      list: (kind) => tableOf(kindKey(kind)).list(),
      get: (kind, name, namespace = '') => {
        const table = tableOf(kindKey(kind));
        return table.byKey.size === 0 ? undefined : table.get(name, identities.isClusterScoped(kind) ? '' : namespace);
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
  if (over.byKey.size === 0) return under;
  return under.byKey.size === 0 ? over : new Table([...under.byKey.values(), ...over.byKey.values()]);
}

function cached(make: (kind: string) => Table): (kind: string) => Table {
  const tables = new Map<string, Table>();
  return (kind) => tables.get(kind) ?? entryFor(tables, kind, () => make(kind));
}

/** The input of one kind, with the functions' changes to it laid over it. */
function overlay(input: Table, changes: readonly KindChanges[]): Table {
  const [first] = changes;
  if (!first) return input;
  if (changes.length > 1) return changed(input, changes);
  return entryFor(SHARED, first, () => changed(input, changes));
}

function changed(input: Table, changes: readonly KindChanges[]): Table {
  const table = new Table(input.byKey.values());
  for (const { key } of changes.flatMap(({ removed }) => removed)) table.byKey.delete(key);
  for (const { resource, cause } of changes.flatMap(({ products }) => products)) {
    if (table.byKey.has(resource.key)) continue;
    table.byKey.set(resource.key, cause.consumed ? { ...resource, local: true } : resource);
  }
  for (const change of changes) applyTo(table, change);
  return table;
}

function applyTo({ byKey }: Table, { edits, consumed }: KindChanges): void {
  for (const { resource, object } of edits) {
    const current = byKey.get(resource.key);
    if (current) byKey.set(resource.key, { ...current, object: rebase(resource.object, object, current.object) });
  }
  for (const { key } of consumed) {
    const current = byKey.get(key);
    if (current) byKey.set(key, { ...current, local: true });
  }
}
