import type { WrittenSettings } from '../../functions/plan';
import { hasErrors } from '../../lib/engine/diagnostic';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Collector } from './collector';
import { FileFinder } from './folder';
import {
  isGuard,
  type Kustomization,
  kustomizationIn,
  KustomizationReader,
  plainFilesOf,
} from '../kustomize/kustomization';
import { buildKustomization } from '../kustomize/build';
import { warnOfKustomizations, warnOfManifestsIn } from './passed-over';
import { realPathOf, STDIN, type Workspace } from './workspace';

/** The kustomizations among some paths. */
export interface Kustomizations {
  /** The settings that their transformers wire in. */
  readonly wired: WrittenSettings[];
  /** Those that kustomize had to build. */
  readonly built: Kustomization[];
}

/** Reads files, folders, kustomizations and `-`. */
export function readPaths(
  paths: readonly string[],
  workspace: Workspace,
  into: Collector,
  { kustomize = true }: { readonly kustomize?: boolean },
): Kustomizations {
  const finder = new FileFinder(workspace, into);
  const found: Kustomizations = { wired: [], built: [] };
  const listed: string[][] = [];
  for (const given of new Set(paths)) {
    const path = workspace.resolve(given);
    if (given === '-') into.addStream(workspace.readStdin(into) ?? '', STDIN);
    else if (!kustomize || kustomizationIn(path) === undefined) finder.add(path);
    else listed.push(readKustomization(path, workspace, into, found));
  }
  if (kustomize) warnOfKustomizations(finder.files, workspace, into);
  const out = workspace.options.out && realPathOf(workspace.resolve(workspace.options.out));
  if (out && finder.excluded.has(out)) warnOfManifestsIn(out, workspace.cwd, into);
  // All is read before any is parsed, so that too much is refused at once.
  const texts = [...listed, finder.files].flat().map((file) => [workspace.readText(file, into) ?? '', file] as const);
  for (const [text, file] of workspace.isOverLimit ? [] : texts) {
    const name = workspace.nameOf(file);
    workspace.options.onProgress?.(`reading ${name}`);
    into.addStream(text, name);
  }
  return found;
}

/** Returns the files of one that only lists them, and builds any other. */
function readKustomization(folder: string, workspace: Workspace, into: Collector, found: Kustomizations): string[] {
  const before = into.diagnostics.length;
  const kustomization = new KustomizationReader(workspace, into).read(folder);
  if (!kustomization) return [];
  found.wired.push(...kustomization.settings);
  const files = plainFilesOf(kustomization);
  // What was refused, such as a remote base, must not reach kustomize.
  if (files || hasErrors(into.diagnostics.slice(before))) return files ?? [];
  buildKustomization(kustomization, workspace, into);
  found.built.push(kustomization);
  return [];
}

/** The one document of `--config FILE`, of whatever kind: the settings check says what is wrong with it. */
export function readSettingsFile(given: string, workspace: Workspace, into: Collector): WrittenSettings | undefined {
  const path = workspace.resolve(given);
  const text = workspace.inspect(path, into) && workspace.readText(path, into);
  if (text === undefined) return undefined;
  const [file, before] = [workspace.nameOf(path), into.diagnostics.length];
  const [first, second] = into.parseStream(text, file).filter(({ value }) => !isGuard(value));
  if (second) into.report(INPUT_RULES.settings, 'A settings file holds one document. Remove this one.', second);
  if (!first && into.diagnostics.length === before) {
    into.report(INPUT_RULES.settings, 'This file is empty. Write a Precast object in it.', { origin: { file } });
  }
  return first && { object: first.value, origin: first.origin };
}
