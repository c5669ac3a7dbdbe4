// Gets from kustomize the objects that it would hand to precast's transformer.
//
// After its transformers kustomize still adds hashes to names, mends references and drops local-config objects.
// Annotations steer all three. So they are saved and blanked here, and finish.ts has kustomize do those steps later.
// It gets the `vars` too, which are filled in from the final names.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { entryFor, unique } from '../../lib/collections';
import { KUSTOMIZE_ORIGIN, LOCAL_CONFIG } from '../../lib/engine/annotations';
import {
  entriesOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  withoutKeys,
  withValue,
} from '../../lib/json';
import { toYaml } from '../../lib/yaml/write';
import { Collector, type Parsed } from '../input/collector';
import { MANIFEST_FILE } from '../input/folder';
import type { Workspace } from '../input/workspace';
import { unrooted } from '../system/programs';
import { type Kustomization, withBases } from './kustomization';
import { likelyOrigin, originPathOf } from './origin';
import { runKustomize } from './program';

const SAVED = 'precastSavedAnnotations';
const ORIGINS = 'originAnnotations';
const TRANSFORMATIONS = 'alpha.config.kubernetes.io/transformations';

const SAVE_ANNOTATIONS = {
  apiVersion: 'builtin',
  kind: 'PatchTransformer',
  metadata: { name: 'precast-save' },
  target: {},
  patch: toYaml([{ op: 'copy', from: '/metadata/annotations', path: `/${SAVED}` }]),
};

const BLANK_ANNOTATIONS = {
  apiVersion: 'builtin',
  kind: 'AnnotationsTransformer',
  metadata: { name: 'precast-blank' },
  annotations: {
    [LOCAL_CONFIG]: 'false',
    'internal.config.kubernetes.io/needsHashSuffix': '-',
    'internal.config.kubernetes.io/previousNames': '-',
    'internal.config.kubernetes.io/previousNamespaces': '-',
    'internal.config.kubernetes.io/previousKinds': '-',
  },
  fieldSpecs: [{ path: 'metadata/annotations', create: true }],
};

export function buildKustomization(top: Kustomization, workspace: Workspace, into: Collector): void {
  const build = (...transformers: JsonMap[]): JsonMap[] | undefined => {
    const files = stagedFiles({ ...top, content: instrumented(top.content, transformers) }, new Map());
    return runKustomize({ files, top: unrooted(top.folder), file: workspace.nameOf(top.file) }, into);
  };
  const saved = build(SAVE_ANNOTATIONS, BLANK_ANNOTATIONS);
  if (!saved) {
    reportCauses(top, workspace, into);
    return;
  }
  // A JSON patch takes every number through a float.
  const exact = saved.some(hasHugeNumber) ? (build(BLANK_ANNOTATIONS) ?? []) : saved;
  const asked = listAt(top.content, 'buildMetadata');
  const unasked = [
    ...(asked.includes(ORIGINS) ? [] : [KUSTOMIZE_ORIGIN]),
    ...(asked.includes('transformerAnnotations') ? [] : [TRANSFORMATIONS]),
  ];
  const sources = new Map<string, Parsed[]>();
  exact.forEach((built, index) => {
    const annotations = withoutKeys(mapAt(saved[index], SAVED), unasked);
    const kept = Object.keys(annotations).length > 0 ? annotations : undefined;
    const value = withValue(withoutKeys(built, [SAVED]), ['metadata', 'annotations'], kept);
    const file = resolve(top.folder, originPathOf(built) ?? top.file);
    const documents = (): Parsed[] => entryFor(sources, file, () => documentsIn(file, workspace));
    into.add({ value, origin: likelyOrigin(workspace.nameOf(file), value, documents) });
  });
}

/** Of a broken file kustomize names neither the cause nor the line. A patch need not be a whole object. */
function reportCauses(top: Kustomization, workspace: Workspace, into: Collector): void {
  const found = new Collector();
  const read = (parts: Kustomization['resources']): Parsed[] =>
    unique(parts.filter((part) => typeof part === 'string'))
      .filter((file) => MANIFEST_FILE.test(file))
      .flatMap((file) => found.parseStream(workspace.readText(file, found) ?? '', workspace.nameOf(file)));
  const all = withBases(top);
  read(all.flatMap(({ needs }) => needs));
  for (const parsed of read(all.flatMap(({ resources }) => resources))) found.add(parsed);
  for (const diagnostic of found.diagnostics) into.diagnostics.push(diagnostic);
}

function instrumented(content: JsonMap, transformers: readonly JsonMap[]): JsonMap {
  return {
    ...content,
    transformers: [...listAt(content, 'transformers'), ...transformers.map((each) => toYaml(each))],
    buildMetadata: [...new Set([...listAt(content, 'buildMetadata'), ORIGINS])],
  };
}

/** Every path keeps its place, so that `../base` means the same in the copy. */
function stagedFiles(kustomization: Kustomization, files: Map<string, string | Buffer>): Map<string, string | Buffer> {
  for (const part of [...kustomization.resources, ...kustomization.needs]) {
    if (typeof part === 'string') files.set(unrooted(part), readFileSync(part));
    else stagedFiles(part, files);
  }
  return files.set(unrooted(kustomization.file), toYaml(withoutKeys(kustomization.content, ['vars'])));
}

function hasHugeNumber(value: Json): boolean {
  if (isList(value)) return value.some(hasHugeNumber);
  if (isMap(value)) return entriesOf(value).some(([, child]) => hasHugeNumber(child));
  return typeof value === 'bigint' || (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER);
}

function documentsIn(file: string, workspace: Workspace): Parsed[] {
  const scratch = new Collector();
  const text = workspace.inspect(file, scratch) && workspace.readText(file, scratch);
  return scratch.parseStream(text ?? '', workspace.nameOf(file));
}
