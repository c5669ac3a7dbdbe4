import { ANNOTATION_PREFIX, LEGACY_ID_ANNOTATION } from 'kpt-functions/dist/src/metadata.js';
import { type Json, type JsonMap, type MutableMap, setOwn, stringAt } from '../json';
import { annotationOf, annotationsOf, type KubeObject, withAnnotations } from '../kubernetes/object';
import { parseYaml } from '../yaml/read';

export const INPUT = 'precast.dev/input';
export const SKIP = 'precast.dev/skip';
export const GENERATED_BY = 'precast.dev/generated-by';
export const SOURCE = 'precast.dev/source';
export const CONSUMED = 'precast.dev/consumed';
export const RULES = 'precast.dev/rules';
export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';

export const KUSTOMIZE_ID = 'kustomize.config.k8s.io/id';
export const KUSTOMIZE_ORIGIN = 'config.kubernetes.io/origin';

const INTERNAL_PREFIX = `${ANNOTATION_PREFIX}/`;
const HOST_KEYS = new Set([
  'config.kubernetes.io/path',
  'config.kubernetes.io/index',
  LEGACY_ID_ANNOTATION,
  KUSTOMIZE_ID,
  KUSTOMIZE_ORIGIN,
]);

/** kustomize's and kpt's own bookkeeping. It must stay on the item that has it, and reach no other. */
export function isHostAnnotation(key: string): boolean {
  return HOST_KEYS.has(key) || key.startsWith(INTERNAL_PREFIX);
}

export function hostAnnotationsOf(object: KubeObject): JsonMap {
  return Object.fromEntries(Object.entries(annotationsOf(object)).filter(([key]) => isHostAnnotation(key)));
}

/** As in kustomize, every value but "false" counts. */
export function isLocalConfig(object: KubeObject): boolean {
  const value = annotationsOf(object)[LOCAL_CONFIG];
  return value !== undefined && value !== 'false' && value !== false;
}

/** An object as functions see it: the same under every host, and before and after it is consumed. */
export function withoutMarks(object: KubeObject): KubeObject {
  return withoutAnnotations(object, isMark);
}

function isMark(key: string): boolean {
  return key === INPUT || key === CONSUMED || key === LOCAL_CONFIG || isHostAnnotation(key);
}

export function withoutAnnotations(object: KubeObject, unwanted: (key: string) => boolean): KubeObject {
  let removals: MutableMap | undefined;
  for (const key in annotationsOf(object)) if (unwanted(key)) setOwn((removals ??= {}), key, undefined);
  return removals ? withAnnotations(object, removals) : object;
}

/** The user's own `local-config` is left alone, so that it is never removed later. */
export function withConsumedMark(object: KubeObject): KubeObject {
  return isLocalConfig(object) ? object : withAnnotations(object, { [LOCAL_CONFIG]: 'true', [CONSUMED]: 'true' });
}

export function hasConsumedMark(object: KubeObject): boolean {
  return annotationsOf(object)[CONSUMED] !== undefined;
}

export function withoutConsumedMark(object: KubeObject): KubeObject {
  return hasConsumedMark(object)
    ? withAnnotations(object, { [LOCAL_CONFIG]: undefined, [CONSUMED]: undefined })
    : object;
}

/** The file that kustomize's origin annotation names, from the top kustomization's folder. */
export function originPathOf(object: Json): string | undefined {
  const [, path] = /^(?:path|configuredIn): (.*)$/m.exec(annotationOf(object, KUSTOMIZE_ORIGIN) ?? '') ?? [];
  return path === undefined || !/^(['"]).*\1$/.test(path) ? path : stringAt(parseYaml(path));
}
