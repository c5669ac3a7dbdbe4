import type { WrittenSettings } from '../../functions/plan';
import { hasErrors } from '../../lib/engine/diagnostic';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Collector } from './collector';
import { FileFinder } from './folder';
import { isGuard, kustomizationIn, KustomizationReader, plainFilesOf } from './kustomization';
import { buildKustomization } from './kustomize-build';
import { STDIN, type Workspace } from './workspace';

/** Reads files, folders, kustomizations and `-`. Returns the settings that the kustomizations wire in. */
export function readPaths(
  paths: readonly string[],
  workspace: Workspace,
  into: Collector,
  { kustomize }: { readonly kustomize: boolean },
): WrittenSettings[] {
  const finder = new FileFinder(workspace, into);
  const wired: WrittenSettings[] = [];
  const listed: string[] = [];
  for (const given of new Set(paths)) {
    const path = workspace.resolve(given);
    if (given === '-') into.addStream(workspace.readStdin(into) ?? '', STDIN);
    else if (!kustomize || kustomizationIn(path) === undefined) finder.add(path);
    else wired.push(...readKustomization(path, workspace, into, listed));
  }
  for (const file of listed.concat(finder.files)) {
    into.addStream(workspace.readText(file, into) ?? '', workspace.nameOf(file));
  }
  return wired;
}

function readKustomization(
  folder: string,
  workspace: Workspace,
  into: Collector,
  listed: string[],
): readonly WrittenSettings[] {
  const before = into.diagnostics.length;
  const kustomization = new KustomizationReader(workspace, into).read(folder);
  if (!kustomization) return [];
  const files = plainFilesOf(kustomization);
  for (const file of files ?? []) listed.push(file);
  // What was refused, such as a remote base, must not reach kustomize.
  if (!files && !hasErrors(into.diagnostics.slice(before))) buildKustomization(kustomization, workspace, into);
  return kustomization.settings;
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
