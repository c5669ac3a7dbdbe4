// kpt hands over a List as one item. If its members left as items, kpt would delete the user's file and scatter them.
import type { Origin } from '../../lib/engine/manifest';
import { type Json, listAt, mapAt, withValue } from '../../lib/json';
import type { KubeObject } from '../../lib/kubernetes/object';
import type { Collector, Parsed } from '../input/collector';
import type { Leaving } from '../output/manifests';

export interface Repacked<T> {
  readonly lists: readonly Leaving[];
  /** The entries that came from no List. */
  readonly loose: readonly T[];
}

/** Puts each entry that came from a List among the items back in its place there. */
export function repacked<T extends Leaving>(
  entries: readonly T[],
  items: readonly Parsed[],
  { members, manifests }: Collector,
): Repacked<T> {
  const loose = new Map<Origin | T, T>(entries.map((entry) => [entry.manifest?.origin ?? entry, entry]));
  const read = new Set(manifests.map(({ origin }) => origin));
  const refilled = (list: Json, origin: Origin): Json => {
    const written = listAt(list, 'items');
    const now = (members.get(origin) ?? []).flatMap((member, index) => memberNow(written[index] ?? null, member));
    return now.length === written.length && now.every((each, index) => each === written[index])
      ? list
      : withValue(mapAt(list), ['items'], now);
  };
  const memberNow = (written: Json, origin: Origin): Json[] => {
    if (members.has(origin)) return [refilled(written, origin)];
    const entry = loose.get(origin);
    loose.delete(origin);
    if (!entry) return read.has(origin) ? [] : [written];
    return [entry.object === entry.manifest?.object ? written : entry.object];
  };
  const lists = items
    .filter(({ origin }) => members.has(origin))
    .map(({ value, text, origin }) => ({
      object: refilled(value, origin) as KubeObject,
      manifest: { object: value as KubeObject, text, origin },
    }));
  return { lists, loose: [...loose.values()] };
}
