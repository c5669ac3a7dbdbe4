import {
  copyOf,
  isMap,
  type Json,
  type JsonMap,
  mapAt,
  type MutableMap,
  setOwn,
  withoutKeys,
  withValue,
} from '../json';
import { dotted, interned } from '../text';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';

/** Only what is typed here has been checked. Everything else is a user's data, of any shape. */
export interface KubeObject extends JsonMap {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: ObjectMeta;
}

export interface ObjectMeta extends JsonMap {
  readonly name?: string;
  readonly namespace?: string;
}

/** A kind in any of its versions. The core group is the empty string. */
export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

interface GroupVersion {
  readonly group: string;
  readonly version: string;
}

/** Objects of one group then share its string, and V8 tells that a string equals itself without reading it. */
const API_VERSIONS = new Map<string, GroupVersion>();

export function parseApiVersion(apiVersion: string): GroupVersion {
  const known = API_VERSIONS.get(apiVersion);
  if (known) return known;
  const slash = apiVersion.indexOf('/');
  const parsed = { group: interned(slash < 0 ? '' : apiVersion.slice(0, slash)), version: apiVersion.slice(slash + 1) };
  API_VERSIONS.set(interned(apiVersion), parsed);
  return parsed;
}

/** A kind as kubectl spells it: `Deployment.apps`, `Service`. */
export function kindKey({ group, kind }: GroupKind): string {
  return group === '' ? kind : dotted(kind, group);
}

export function isKind(value: GroupKind, wanted: GroupKind): boolean {
  return value.kind === wanted.kind && value.group === wanted.group;
}

const NO_ENTRIES = mapAt(undefined);

/** The labels of an object or a pod template. These are read so often that naming each field in the code pays. */
export function labelsOf(object: Json | undefined): JsonMap {
  const labels = isMap(object) && isMap(object.metadata) ? object.metadata.labels : undefined;
  return isMap(labels) ? labels : NO_ENTRIES;
}

export function annotationsOf(object: Json | undefined): JsonMap {
  const annotations = isMap(object) && isMap(object.metadata) ? object.metadata.annotations : undefined;
  return isMap(annotations) ? annotations : NO_ENTRIES;
}

export function labelOf(object: Json | undefined, key: string): string | undefined {
  const value = labelsOf(object)[key];
  return typeof value === 'string' ? value : undefined;
}

export function annotationOf(object: Json | undefined, key: string): string | undefined {
  const value = annotationsOf(object)[key];
  return typeof value === 'string' ? value : undefined;
}

/** A copy with annotations set, or removed where undefined. An annotations map that this empties goes too. */
export function withAnnotations<T extends JsonMap>(object: T, changes: JsonMap): T {
  const before = annotationsOf(object);
  let merged: MutableMap | undefined;
  for (const key in changes) if (changes[key] !== before[key]) setOwn((merged ??= copyOf(before)), key, changes[key]);
  if (!merged) return object;
  const after = Object.values(merged).includes(undefined) ? withoutKeys(merged, []) : merged;
  return withValue(object, ['metadata', 'annotations'], Object.keys(after).length > 0 ? after : undefined);
}
