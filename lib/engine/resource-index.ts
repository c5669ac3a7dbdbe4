import { entryFor } from '../collections';
import type { Resource } from '../function';
import { effectiveNamespace, qualifiedName } from '../kubernetes/identity';
import { type GroupKind, kindKey } from '../kubernetes/object';
import { compareText } from '../text';

/** The resources of one kind, by identity. */
export class Table {
  readonly byKey: Map<string, Resource>;
  private ordered: readonly Resource[] | undefined;
  private byName: Map<string, Map<string, Resource>> | undefined;

  constructor(resources: Iterable<Resource> = []) {
    this.byKey = new Map();
    for (const resource of resources) this.byKey.set(resource.key, resource);
  }

  /** Indexed on first use, so fill the table first. To spell out an identity would cost more than the lookup. */
  get(name: string, namespace: string): Resource | undefined {
    if (!this.byName) {
      this.byName = new Map();
      for (const resource of this.byKey.values()) {
        if (resource.name === '') continue;
        const namesakes = entryFor(this.byName, resource.name, () => new Map<string, Resource>());
        namesakes.set(effectiveNamespace(resource), resource);
      }
    }
    return this.byName.get(name)?.get(effectiveNamespace({ namespace }));
  }

  /** Sorted on first use, so fill the table first. */
  list(): readonly Resource[] {
    return (this.ordered ??= Array.from(this.byKey.values(), (resource) => ({ resource, by: qualifiedName(resource) }))
      .sort((a, b) => compareText(a.by, b.by))
      .map(({ resource }) => resource));
  }

  /** The same table, and so the same sort, if nothing is left out. */
  filter(keep: (resource: Resource) => boolean): Table {
    const kept = [...this.byKey.values()].filter(keep);
    return kept.length === this.byKey.size ? this : new Table(kept);
  }
}

const EMPTY = new Table();

/** Resources of any kinds. */
export class ResourceIndex {
  /** By `kindKey`. */
  readonly tables = new Map<string, Table>();

  table(kind: string): Table {
    return this.tables.get(kind) ?? EMPTY;
  }

  /** The resource that has the identity of another. */
  find(like: GroupKind & { readonly key: string }): Resource | undefined {
    return this.table(kindKey(like)).byKey.get(like.key);
  }

  add(resource: Resource): void {
    entryFor(this.tables, kindKey(resource), () => new Table()).byKey.set(resource.key, resource);
  }
}
