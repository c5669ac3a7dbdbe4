// Lays the settled contributions over the input, as the objects that leave.
import { type KubeObject, withAnnotations } from '../kubernetes/object';
import { hostAnnotationsOf, withConsumedMark } from './annotations';
import type { Contribution, Product } from './contribution';
import { ENGINE_RULES } from './engine-rules';
import type { Intake, Received } from './intake';
import type { Manifest } from './manifest';
import type { Cause, Finding } from './outcome';
import { rebase } from './rebase';
import { describe, type Resource } from './resource';

/** An object that leaves the engine. */
export interface Entry {
  /** As it leaves: edited, marked if consumed, with the annotations that its host gave it. */
  readonly object: KubeObject;
  /** Its identity. `resource.object` lacks the edits. */
  readonly resource: Resource;
  /** What it came in as. For a generated object, the earlier output that it replaces. */
  readonly manifest?: Manifest;
  /** Set if it was generated in this run. */
  readonly cause?: Cause;
  /** The functions that edited it. */
  readonly editedBy: readonly string[];
  /** The function that expanded it in this run. */
  readonly consumedBy?: string;
}

export interface Assembly {
  /** In the order of the input, then the new objects. */
  readonly entries: readonly Entry[];
  /** The items among them, by identity. */
  readonly items: ReadonlyMap<string, Entry>;
  readonly clashes: readonly Finding[];
}

const NO_EDITORS: readonly string[] = [];

export function assemble(intake: Intake, contributions: ReadonlyMap<string, Contribution>): Assembly {
  const items = new Map<string, Entry>();
  const earlier = new Map<string, Manifest>();
  const removed = new Set([...contributions.values()].flatMap(removedKeysOf));
  const staying = intake.received.filter(({ resource }) => resource.role !== 'item' || !removed.has(resource.key));
  for (const received of staying) {
    const { resource, manifest, dropped } = received;
    if (dropped) earlier.set(resource.key, manifest);
    else if (resource.role === 'item' && !items.has(resource.key)) items.set(resource.key, entryOf(received));
  }
  const clashes: Finding[] = [];
  for (const product of [...contributions.values()].flatMap(productsOf)) {
    const { key } = product.resource;
    const rival = items.get(key);
    if (rival) clashes.push(...clashFindings(product, rival));
    else items.set(key, generatedEntry(product, earlier.get(key)));
  }
  for (const [name, contribution] of contributions) applyChanges(items, name, contribution);
  return { entries: inInputOrder(staying, items), items, clashes };
}

function productsOf({ kinds }: Contribution): Product[] {
  return [...kinds.values()].flatMap(({ products }) => products);
}

function removedKeysOf({ kinds }: Contribution): string[] {
  return [...kinds.values()].flatMap(({ removed }) => removed.map(({ key }) => key));
}

function entryOf({ object, resource, manifest }: Received): Entry {
  return { object, resource, manifest, editedBy: NO_EDITORS };
}

/** Keeping the host's annotations of the earlier copy keeps the object in its file. */
function generatedEntry({ object, resource, cause }: Product, manifest: Manifest | undefined): Entry {
  const placed = manifest ? withAnnotations(object, hostAnnotationsOf(manifest.object)) : object;
  const entry = { object: placed, resource, manifest, cause, editedBy: NO_EDITORS };
  return cause.consumed ? { ...entry, object: withConsumedMark(placed), consumedBy: resource.generatedBy } : entry;
}

function applyChanges(items: Map<string, Entry>, name: string, { kinds }: Contribution): void {
  const update = (key: string, change: (entry: Entry) => Partial<Entry>): void => {
    const entry = items.get(key);
    if (entry) items.set(key, { ...entry, ...change(entry) });
  };
  for (const { edits, consumed } of kinds.values()) {
    for (const { resource, object: edited } of edits) {
      update(resource.key, ({ object, editedBy }) => ({
        object: rebase(resource.object, edited, object),
        editedBy: [...editedBy, name],
      }));
    }
    for (const { key } of consumed) {
      update(key, ({ object }) => ({ object: withConsumedMark(object), consumedBy: name }));
    }
  }
}

function inInputOrder(received: readonly Received[], items: ReadonlyMap<string, Entry>): Entry[] {
  const entries: Entry[] = [];
  for (const each of received) {
    const entry = each.resource.role === 'item' ? items.get(each.resource.key) : undefined;
    if (entry?.manifest === each.manifest) entries.push(entry);
    else if (!each.dropped) entries.push(entryOf({ ...each, object: each.manifest.object }));
  }
  for (const entry of items.values()) if (!entry.manifest) entries.push(entry);
  return entries;
}

/** A change may have added either of the two, so a hand-written rival gets the finding too. */
function clashFindings({ resource, cause }: Product, rival: Entry): Finding[] {
  const from = ({ source }: Cause): string => (source === 'settings' ? 'the settings' : describe(source));
  const file = rival.manifest?.origin.file;
  const other = rival.cause
    ? `is also generated from ${from(rival.cause)}`
    : `already exists${file === undefined ? '' : ` in ${file}`}, and precast never overwrites an object`;
  const message = `${describe(resource)}, which ${resource.generatedBy ?? ''} generates from ${from(cause)}, ${other}. Rename or remove one of the two.`;
  const onSource = { rule: ENGINE_RULES.clash, on: cause.source, path: cause.path, message };
  return rival.cause ? [onSource] : [onSource, { ...onSource, on: rival.resource, path: ['metadata', 'name'] }];
}
