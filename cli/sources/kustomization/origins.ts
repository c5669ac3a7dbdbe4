// Which file each built object came from. kustomize can say so itself, but it then also keeps, on every object, a list
// of every transformer that ran, which makes a build several times as slow. So the copy of each manifest gets a mark.
// An object that cannot be marked is known by its name. Where neither will do, kustomize is asked after all.
import { resolve } from 'node:path';
import { entryFor, unique } from '../../../lib/collections';
import { KUSTOMIZE_ORIGIN, originPathOf } from '../../../lib/engine/annotations';
import { type Finding, hasErrors } from '../../../lib/engine/finding';
import type { ParsedDocument } from '../../../lib/engine/manifest';
import { isMap, type Json, type JsonMap, listAt, stringAt, withValue } from '../../../lib/json';
import { annotationOf } from '../../../lib/kubernetes/object';
import type { Documents } from '../../input/documents';
import { sortDocuments } from '../../input/sorting';
import type { Workspace } from '../../input/workspace';
import type { Task } from '../../system/task';
import { documentsIn } from '../build/authors';
import type { Files } from '../build/stage';
import { restagedInline } from './inlining';
import { withMarks } from './marks';
import { type Kustomization, usesHelm, withBases } from './model';
import { kustomizeBuild, restaged, runKustomize } from './program';

/** Its value is the number of a file. */
const MARK = 'precast.dev/built-from';
const ORIGINS = 'originAnnotations';
const TRANSFORMATIONS = 'alpha.config.kubernetes.io/transformations';
const GENERATOR_FIELDS = ['configMapGenerator', 'secretGenerator'];

export interface TracedBuild {
  readonly objects: readonly { readonly object: Json; readonly file: string }[];
  readonly findings: readonly Finding[];
}

export interface Staging {
  readonly top: Kustomization;
  readonly files: Files;
  /** What kustomize is to read in place of each kustomization. */
  readonly contentOf?: (kustomization: Kustomization) => JsonMap;
  /** A field that the build copies the annotations to. */
  readonly copiedTo?: string;
}

export function* buildWithOrigins(staging: Staging, workspace: Workspace): Task<TracedBuild> {
  const { top, files, contentOf = ({ content }: Kustomization): JsonMap => content, copiedTo = '' } = staging;
  const run = (staged: Files): Task<Documents> =>
    runKustomize(kustomizeBuild(top, staged, workspace), workspace.nameOf(top.file), workspace);
  const traced = function* (built: Documents, fileOf: (object: Json) => string | undefined): Task<TracedBuild> {
    const sources = built.documents.map(({ object }) => fileOf(object));
    const hasLeaked = built.documents.some((each) => tracesIn(top).some((key) => isLeaked(key, each, copiedTo)));
    const { documents, findings } = hasLeaked ? yield* run(restaged(files, top, contentOf)) : built;
    return { objects: documents.map(({ object }, index) => ({ object, file: sources[index] ?? top.file })), findings };
  };

  const marks = Marks.on(top, files);
  if (marks) {
    // Inlining moves files, and a CD tool leaves files out by their paths.
    const restage = workspace.options.kustomizeEdits?.leavesOut ? restaged : restagedInline;
    const built = yield* run(restage(marks.files, top, (each) => marks.withGenerators(contentOf(each), each)));
    const isTraced = !hasErrors(built.findings) && built.documents.every(({ object }) => marks.fileOf(object));
    if (isTraced) return yield* traced(built, (object) => marks.fileOf(object));
  }
  const buildMetadata = unique([...listAt(top.content, 'buildMetadata'), ORIGINS]);
  const built = yield* run(
    restaged(files, top, (each) => (each === top ? { ...contentOf(each), buildMetadata } : contentOf(each))),
  );
  return yield* traced(built, (object) => resolve(top.folder, originPathOf(object) ?? top.file));
}

/** A replacement may copy all of an object's annotations, say into its pod template. Only a plain build is right then. */
function isLeaked(key: string, { object, origin }: ParsedDocument, copiedTo: string): boolean {
  const rightful = [annotationOf(object, key), stringAt(object, copiedTo, key)].filter((each) => each !== undefined);
  return (origin.document?.text.split(key).length ?? 1) - 1 > rightful.length;
}

/** The annotations that are on the built objects only because precast asked where they came from. */
export function tracesIn({ content }: Kustomization): string[] {
  const asked = listAt(content, 'buildMetadata');
  return [
    MARK,
    ...(asked.includes(ORIGINS) ? [] : [KUSTOMIZE_ORIGIN]),
    ...(asked.includes('transformerAnnotations') ? [] : [TRANSFORMATIONS]),
  ];
}

class Marks {
  private readonly paths: readonly string[];
  private readonly numbers: ReadonlyMap<string, string>;
  readonly files: Map<string, string | Buffer>;
  /** The files of the objects that have no mark, by kind and name. */
  private readonly unmarked = new Map<string, string>();

  private constructor(files: Files) {
    this.files = new Map(files);
    this.paths = [...files.keys()];
    this.numbers = new Map(this.paths.map((path, index) => [path, String(index)]));
  }

  /** Undefined if it is plain from the start that some object could not be traced. */
  static on(top: Kustomization, files: Files): Marks | undefined {
    const all = withBases(top);
    const hasOtherSources = usesHelm(top) || all.some(({ content }) => listAt(content, 'generators').length > 0);
    if (hasOtherSources || listAt(top.content, 'buildMetadata').length > 0) return undefined;
    const marks = new Marks(files);
    // A mark must not end up in a generator's data.
    const inputs = new Set(all.flatMap(({ needs }) => needs));
    const manifests = unique(all.flatMap(({ resources }) => resources)).filter((part) => typeof part === 'string');
    const left = manifests.filter((path) => inputs.has(path) || !marks.mark(path));
    const keepsNames = all.every(({ content }) => !content.namePrefix && !content.nameSuffix);
    return left.every((path) => keepsNames && marks.noteNames(path)) ? marks : undefined;
  }

  withGenerators(content: JsonMap, { file }: Kustomization): JsonMap {
    return withMarkedGenerators(content, this.numbers.get(file));
  }

  /** Undefined if a patch has taken its mark away. */
  fileOf(object: Json): string | undefined {
    const own = annotationOf(object, MARK);
    return own === undefined ? this.unmarked.get(kindAndName(object)) : this.paths[Number(own)];
  }

  private mark(path: string): boolean {
    // Latin-1 gives every byte back as it was.
    const text = withMarks(
      this.files.get(path)?.toString('latin1') ?? '',
      `${MARK}: "${this.numbers.get(path) ?? ''}"`,
    );
    if (text !== undefined) this.files.set(path, Buffer.from(text, 'latin1'));
    return text !== undefined;
  }

  /** False if another file has an unmarked object of the same kind and name. */
  private noteNames(path: string): boolean {
    const { manifests } = sortDocuments({ documents: documentsIn(this.files.get(path), path), findings: [] });
    return manifests.every(({ object }) => entryFor(this.unmarked, kindAndName(object), () => path) === path);
  }
}

function kindAndName(object: Json): string {
  return [stringAt(object, 'kind'), stringAt(object, 'metadata', 'name')].join();
}

/** An object that a generator only merges into keeps its origin. */
function withMarkedGenerators(content: JsonMap, number: string | undefined): JsonMap {
  const marked = (entry: Json): Json =>
    isMap(entry) && entry.behavior !== 'merge' ? withValue(entry, ['options', 'annotations', MARK], number) : entry;
  return GENERATOR_FIELDS.filter((field) => listAt(content, field).length > 0).reduce(
    (result, field) => ({ ...result, [field]: listAt(content, field).map(marked) }),
    content,
  );
}
