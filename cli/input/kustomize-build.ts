// Builds a kustomization with the real kustomize, plugins off, in a temporary copy that lacks precast's wiring.
import { copyFileSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { entryFor } from '../../lib/collections';
import { KUSTOMIZE_ORIGIN, LOCAL_CONFIG } from '../../lib/engine/annotations';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Origin } from '../../lib/engine/manifest';
import { type Json, type JsonMap, listAt, mapAt, stringAt } from '../../lib/json';
import { annotationOf, withAnnotations } from '../../lib/kubernetes/object';
import { parseYaml } from '../../lib/yaml/read';
import { toYaml } from '../../lib/yaml/write';
import { runProgram, withTemporaryFolder } from '../programs';
import { Collector, type Parsed } from './collector';
import type { Kustomization } from './kustomization';
import type { Workspace } from './workspace';

/** kustomize drops `local-config` objects at the very end, so the annotation goes by this name until then. */
const HELD = 'precast.dev/held-local-config';
const ORIGINS = 'originAnnotations';

export function buildKustomization(top: Kustomization, workspace: Workspace, into: Collector): void {
  const origin = { file: workspace.nameOf(top.file) };
  const { stdout, failure } = withTemporaryFolder((copy) => {
    const inCopy = (path: string): string => join(copy, path.slice(parse(path).root.length));
    stage({ ...top, content: instrumented(top.content) }, inCopy);
    const built = runProgram('kustomize', ['build', inCopy(top.folder)]);
    return { stdout: built.stdout, failure: built.failure?.replaceAll(copy, '') };
  });
  if (failure !== undefined) {
    const advice = 'This kustomization does more than list resources, so it needs kustomize on PATH, without plugins.';
    into.report(INPUT_RULES.kustomization, `${failure} ${advice}`, { origin });
    return;
  }
  const keepsOrigins = listAt(top.content, 'buildMetadata').includes(ORIGINS);
  const sources = new Map<string, Parsed[]>();
  for (const { value } of into.parseStream(stdout.toString(), origin.file)) {
    const marks = { [HELD]: undefined, [LOCAL_CONFIG]: annotationOf(value, HELD) };
    const object = withAnnotations(mapAt(value), keepsOrigins ? marks : { ...marks, [KUSTOMIZE_ORIGIN]: undefined });
    const file = resolve(realpathSync.native(top.folder), originPathOf(value) ?? top.file);
    const documents = (): Parsed[] => entryFor(sources, file, () => documentsIn(file, workspace));
    into.add({ value: object, origin: likelyOrigin(workspace.nameOf(file), object, documents) });
  }
}

/** The file that kustomize's origin annotation names, from the top kustomization's folder. */
export function originPathOf(object: Json): string | undefined {
  const [, path] = /^(?:path|configuredIn): (.*)$/m.exec(annotationOf(object, KUSTOMIZE_ORIGIN) ?? '') ?? [];
  return path === undefined || !/^['"]/.test(path) ? path : stringAt(parseYaml(path));
}

function instrumented(content: JsonMap): JsonMap {
  const pointer = (key: string): string => `/metadata/annotations/${key.replace('/', '~1')}`;
  const holdLocalConfig = {
    apiVersion: 'builtin',
    kind: 'PatchTransformer',
    metadata: { name: 'hold-local-config' },
    target: { annotationSelector: LOCAL_CONFIG },
    patch: toYaml([{ op: 'move', from: pointer(LOCAL_CONFIG), path: pointer(HELD) }]),
  };
  return {
    ...content,
    transformers: [...listAt(content, 'transformers'), toYaml(holdLocalConfig)],
    buildMetadata: [...new Set([...listAt(content, 'buildMetadata'), ORIGINS])],
  };
}

/** Only what was checked is copied, so kustomize can reach nothing else. */
function stage(kustomization: Kustomization, inCopy: (path: string) => string): void {
  mkdirSync(inCopy(kustomization.folder), { recursive: true });
  for (const part of [...kustomization.resources, ...kustomization.needs]) {
    if (typeof part !== 'string') stage(part, inCopy);
    else {
      mkdirSync(dirname(inCopy(part)), { recursive: true });
      copyFileSync(part, inCopy(part));
    }
  }
  writeFileSync(inCopy(kustomization.file), toYaml(kustomization.content));
}

function documentsIn(file: string, workspace: Workspace): Parsed[] {
  const scratch = new Collector();
  const text = workspace.inspect(file, scratch) && workspace.readText(file, scratch);
  return scratch.parseStream(text ?? '', workspace.nameOf(file));
}

/** The document is looked for only when a finding needs its lines. Overlays rename, so it is a best guess. */
function likelyOrigin(file: string, built: JsonMap, documents: () => Parsed[]): Origin {
  const nameOf = (object: Json): string => stringAt(object, 'metadata', 'name') ?? '';
  const sameNamespace = ({ value }: Parsed): number =>
    Number(stringAt(value, 'metadata', 'namespace') === stringAt(built, 'metadata', 'namespace'));
  return {
    file,
    get document() {
      const [best] = documents()
        .filter(({ value }) => stringAt(value, 'kind') === built.kind && nameOf(built).includes(nameOf(value)))
        .sort((a, b) => nameOf(b.value).length - nameOf(a.value).length || sameNamespace(b) - sameNamespace(a));
      return best?.origin.document;
    },
  };
}
