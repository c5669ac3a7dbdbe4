// What kustomize and kpt tell a function about themselves and about each item's file.
import {
  ANNOTATION_PREFIX,
  LEGACY_SOURCE_INDEX_ANNOTATION,
  LEGACY_SOURCE_PATH_ANNOTATION,
  SOURCE_INDEX_ANNOTATION,
  SOURCE_PATH_ANNOTATION,
} from 'kpt-functions/dist/src/metadata.js';
import { KUSTOMIZE_ID } from '../../lib/engine/annotations';
import type { Entry } from '../../lib/engine/assemble';
import type { Origin } from '../../lib/engine/manifest';
import type { View } from '../../lib/engine/view';
import type { Json } from '../../lib/json';
import { annotationOf, withAnnotations } from '../../lib/kubernetes/object';
import { originPathOf } from '../kustomize/origin';
import { fileNameOf } from '../output/file-names';

const GENERATED_FOLDER = 'generated';
const KPT_ONLY = [`${ANNOTATION_PREFIX}/package-path`, `${ANNOTATION_PREFIX}/seqindent`];

export function comesFromKpt(item: Json): boolean {
  return KPT_ONLY.some((key) => annotationOf(item, key) !== undefined);
}

function pathOf(item: Json): string | undefined {
  return annotationOf(item, SOURCE_PATH_ANNOTATION) ?? annotationOf(item, LEGACY_SOURCE_PATH_ANNOTATION);
}

/** Undefined if no host has marked the item. Hosts reprint each item, so its lines are not those of the file. */
export function originOf(item: Json): Origin | undefined {
  // kustomize invents the path annotation; only its origin annotation names a real file.
  if (annotationOf(item, KUSTOMIZE_ID) !== undefined) return { file: originPathOf(item) };
  const file = pathOf(item);
  const index = annotationOf(item, SOURCE_INDEX_ANNOTATION) ?? annotationOf(item, LEGACY_SOURCE_INDEX_ANNOTATION);
  return file === undefined ? undefined : { file, index: /^\d+$/.test(index ?? '') ? Number(index) : undefined };
}

/** The same for an item that cannot be parsed. */
export function originOfText(text: string): Origin | undefined {
  const file = /^ +internal\.config\.kubernetes\.io\/path: '?(.+?)'?$/m.exec(text)?.[1];
  return file === undefined ? undefined : { file };
}

/** Gives each new object a file of its own. kpt's default names leave out the group, and so can collide. */
export function withFiles(entries: readonly Entry[], view: View): Entry[] {
  const lastIndex = new Map<string, number>();
  for (const { object } of entries) {
    const { file, index = 0 } = originOf(object) ?? {};
    if (file !== undefined) lastIndex.set(file, Math.max(index, lastIndex.get(file) ?? 0));
  }
  return entries.map((entry) => {
    if (!entry.cause || pathOf(entry.object) !== undefined) return entry;
    const path = `${GENERATED_FOLDER}/${fileNameOf(entry.resource, view.isClusterScoped(entry.resource))}`;
    const index = (lastIndex.get(path) ?? -1) + 1;
    lastIndex.set(path, index);
    const file = { [SOURCE_PATH_ANNOTATION]: path, [SOURCE_INDEX_ANNOTATION]: String(index) };
    return { ...entry, object: withAnnotations(entry.object, file) };
  });
}
