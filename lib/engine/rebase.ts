import { isEqual, isMap, type Json, mapAt, type MutableMap, own, setOwn } from '../json';
import type { KubeObject } from '../kubernetes/object';

/**
 * Carries an edit (`seen` became `edited`) over to another copy of the object: one with a host's annotations, or
 * with another function's edits. Maps merge by key, and anything else that the edit changed is taken whole.
 */
export function rebase(seen: KubeObject, edited: KubeObject, onto: KubeObject): KubeObject {
  return merged(seen, edited, onto) as KubeObject;
}

function merged(seen: Json | undefined, edited: Json | undefined, onto: Json | undefined): Json | undefined {
  if (onto === seen) return edited;
  if (isEqual(seen, edited)) return onto;
  if (!isMap(onto ?? {}) || !(isMap(edited) || edited === undefined)) return edited;
  const result: MutableMap = {};
  for (const key of new Set([...Object.keys(mapAt(onto)), ...Object.keys(mapAt(edited))])) {
    const value = merged(own(mapAt(seen), key), own(mapAt(edited), key), own(mapAt(onto), key));
    if (value !== undefined) setOwn(result, key, value);
  }
  return edited === undefined && Object.keys(result).length === 0 ? undefined : result;
}
