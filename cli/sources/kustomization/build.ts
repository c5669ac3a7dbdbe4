// Gets from kustomize the objects that it would hand to precast's transformer.
//
// After its transformers kustomize still adds hashes to names, mends references and drops local-config objects.
// Annotations steer all three. So they are saved and blanked here, and finish.ts has kustomize do those steps later.
// It gets the `vars` too, which are filled in from the final names.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { entryFor, unique } from '../../../lib/collections';
import { KUSTOMIZE_ORIGIN, LOCAL_CONFIG, originPathOf } from '../../../lib/engine/annotations';
import { type Finding, hasErrors } from '../../../lib/engine/finding';
import type { Origin, ParsedDocument } from '../../../lib/engine/manifest';
import {
  entriesOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  stringAt,
  withoutKeys,
  withValue,
} from '../../../lib/json';
import { toYaml } from '../../../lib/yaml/write';
import type { Documents } from '../../input/documents';
import { sortDocuments } from '../../input/sorting';
import { MANIFEST_FILE, type Workspace } from '../../input/workspace';
import { unrooted } from '../../system/paths';
import type { Task } from '../../system/task';
import { runKustomize } from './program';
import { type Kustomization, withBases } from './reader';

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

export function* buildKustomization(top: Kustomization, workspace: Workspace): Task<Documents> {
  const build = (...transformers: JsonMap[]): Task<Documents> => {
    const files = stagedFiles({ ...top, content: instrumented(top.content, transformers) }, new Map());
    return runKustomize({ files, top: unrooted(top.folder), file: workspace.nameOf(top.file) });
  };
  const saved = yield* build(SAVE_ANNOTATIONS, BLANK_ANNOTATIONS);
  if (hasErrors(saved.findings)) return { documents: [], findings: saved.findings.concat(causesIn(top, workspace)) };
  // A JSON patch takes every number through a float.
  const exact = saved.documents.some(({ object }) => hasHugeNumber(object)) ? yield* build(BLANK_ANNOTATIONS) : saved;
  const asked = listAt(top.content, 'buildMetadata');
  const unasked = [
    ...(asked.includes(ORIGINS) ? [] : [KUSTOMIZE_ORIGIN]),
    ...(asked.includes('transformerAnnotations') ? [] : [TRANSFORMATIONS]),
  ];
  const sources = new Map<string, Documents>();
  const documents = exact.documents.map(({ object: built }, index) => {
    const annotations = withoutKeys(mapAt(saved.documents[index]?.object, SAVED), unasked);
    const kept = Object.keys(annotations).length > 0 ? annotations : undefined;
    const object = withValue(withoutKeys(mapAt(built), [SAVED]), ['metadata', 'annotations'], kept);
    const file = resolve(top.folder, originPathOf(built) ?? top.file);
    const written = (): Documents => entryFor(sources, file, () => workspace.readDocuments(file));
    return { object, origin: likelyOrigin(workspace.nameOf(file), object, written) };
  });
  return { documents, findings: exact.findings };
}

/** Of a broken file kustomize names neither the cause nor the line. A patch need not be a whole object. */
function causesIn(top: Kustomization, workspace: Workspace): Finding[] {
  const read = (field: 'needs' | 'resources'): Documents => {
    const files = withBases(top).flatMap((each) => each[field].filter((part) => typeof part === 'string'));
    return workspace.readAll(unique(files).filter((file) => MANIFEST_FILE.test(file)));
  };
  return [...read('needs').findings, ...sortDocuments(read('resources')).findings];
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

/** The document is looked for only when a finding needs its lines. Overlays rename, so it is a best guess. */
function likelyOrigin(file: string, built: Json, written: () => Documents): Origin {
  const nameOf = (object: Json): string => stringAt(object, 'metadata', 'name') ?? '';
  const sameNamespace = ({ object }: ParsedDocument): number =>
    Number(stringAt(object, 'metadata', 'namespace') === stringAt(built, 'metadata', 'namespace'));
  const mayBeIt = ({ object }: ParsedDocument): boolean =>
    stringAt(object, 'kind') === stringAt(built, 'kind') && nameOf(built).includes(nameOf(object));
  return {
    file,
    get document() {
      const [best] = written()
        .documents.filter(mayBeIt)
        .sort((a, b) => nameOf(b.object).length - nameOf(a.object).length || sameNamespace(b) - sameNamespace(a));
      return best?.origin.document;
    },
  };
}
