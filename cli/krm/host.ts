// What kustomize and kpt tell a function about themselves and about each item's file.
import {
  ANNOTATION_PREFIX,
  LEGACY_SOURCE_INDEX_ANNOTATION,
  LEGACY_SOURCE_PATH_ANNOTATION,
  SOURCE_INDEX_ANNOTATION,
  SOURCE_PATH_ANNOTATION,
} from 'kpt-functions/dist/src/metadata.js';
import { KUSTOMIZE_ID, originPathOf } from '../../lib/engine/annotations';
import type { OutputObject } from '../../lib/engine/assemble';
import type { Origin } from '../../lib/engine/manifest';
import type { View } from '../../lib/function';
import type { Json } from '../../lib/json';
import { annotationOf, withAnnotations } from '../../lib/kubernetes/object';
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

/** The file of an item that cannot be parsed. */
export function fileInText(text: string): string | undefined {
  return /^ +internal\.config\.kubernetes\.io\/path: '?(.+?)'?$/m.exec(text)?.[1];
}

/** Gives each new object a file of its own. kpt's default names leave out the group, and so can collide. */
export function withFiles(objects: readonly OutputObject[], view: View): OutputObject[] {
  const lastIndex = new Map<string, number>();
  for (const { object } of objects) {
    const { file, index = 0 } = originOf(object) ?? {};
    if (file !== undefined) lastIndex.set(file, Math.max(index, lastIndex.get(file) ?? 0));
  }
  return objects.map((output) => {
    if (!output.cause || pathOf(output.object) !== undefined) return output;
    const path = `${GENERATED_FOLDER}/${fileNameOf(output.resource, view.isClusterScoped(output.resource))}`;
    const index = (lastIndex.get(path) ?? -1) + 1;
    lastIndex.set(path, index);
    const file = { [SOURCE_PATH_ANNOTATION]: path, [SOURCE_INDEX_ANNOTATION]: String(index) };
    return { ...output, object: withAnnotations(output.object, file) };
  });
}
