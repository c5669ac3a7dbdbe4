import type { KindChanges } from './contribution';
import { rebase } from './rebase';
import { Table } from './table';

/** Most kinds are changed by one function and read by several, which can share the table and its sort. */
const SHARED = new WeakMap<KindChanges, Table>();

/** The input of one kind, with the functions' changes to it laid over it. */
export function overlay(input: Table, changes: readonly KindChanges[]): Table {
  const [first] = changes;
  if (!first) return input;
  if (changes.length > 1) return changed(input, changes);
  const table = SHARED.get(first) ?? changed(input, changes);
  SHARED.set(first, table);
  return table;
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
