// Warns of what a folder holds and a run does not follow, since the output would otherwise differ in silence.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GENERATED_BY, SOURCE } from '../../lib/engine/annotations';
import { type Diagnostic, diagnose, hasErrors, identityOf, referenceTo } from '../../lib/engine/diagnostic';
import type { Run } from '../../lib/engine/engine';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Manifest } from '../../lib/engine/manifest';
import { entriesOf, type Json, listAt, mapAt, stringAt } from '../../lib/json';
import { annotationOf } from '../../lib/kubernetes/object';
import { plural } from '../../lib/text';
import { KustomizationReader, plainFilesOf } from '../kustomize/kustomization';
import { HEADER } from '../output/out-folder';
import { Collector, KUSTOMIZATION_NAMES } from './collector';
import { FileFinder } from './folder';
import { Workspace } from './workspace';

/** `files` are read as they are. That does no harm below a kustomization that only lists them. */
export function warnOfKustomizations(files: readonly string[], workspace: Workspace, into: Collector): void {
  for (const file of files.filter((each) => KUSTOMIZATION_NAMES.includes(basename(each)))) {
    const scratch = new Collector();
    const kustomization = new KustomizationReader(workspace, scratch).read(dirname(file));
    if (kustomization && plainFilesOf(kustomization) && !hasErrors(scratch.diagnostics)) continue;
    const message = `This kustomization is not applied, since its folder is not a PATH. Give ${workspace.nameOf(dirname(file))} as a PATH, list it in .krmignore, or pass --no-kustomize.`;
    into.report(INPUT_RULES.unbuiltKustomization, message, { origin: { file: workspace.nameOf(file) } });
  }
}

/** Call it once the folder is read, when `into` has the settings that lie in it. */
export function warnOfKptPipeline(folder: string, workspace: Workspace, into: Collector): void {
  const path = join(folder, 'Kptfile');
  if (!existsSync(path)) return;
  const scratch = new Collector();
  const text = workspace.inspect(path, scratch) && workspace.readText(path, scratch);
  const [kptfile] = scratch.parseStream(text ?? '', workspace.nameOf(path));
  const steps = listAt(kptfile?.value, 'pipeline', 'mutators');
  const index = steps.findIndex((step) => choosesForPrecast(step, into.settings.length > 0));
  if (index < 0) return;
  const message =
    'Only kpt follows what this step chooses, so the objects may differ from those of `kpt fn render`. Move it to a Precast object in the package, or pass --config or --only.';
  into.report(INPUT_RULES.kptPipeline, message, kptfile, ['pipeline', 'mutators', index]);
}

function choosesForPrecast(step: Json, hasSettingsObject: boolean): boolean {
  const program = stringAt(step, 'exec') ?? stringAt(step, 'image') ?? '';
  if (!/(?:^|[\s/])precast(?:\.js)?(?:$|[\s:@])/.test(program)) return false;
  const hasOtherConfig = stringAt(step, 'configPath') !== undefined && !hasSettingsObject;
  return /\sfn\s+(?!all\b)\S/.test(program) || entriesOf(mapAt(step, 'configMap')).length > 0 || hasOtherConfig;
}

/** The output folder is no input. One that holds hand-written manifests was most likely named by mistake. */
export function warnOfManifestsIn(output: string, cwd: string, into: Collector): void {
  const [workspace, scratch] = [new Workspace({ cwd }), new Collector()];
  const finder = new FileFinder(workspace, scratch);
  finder.add(output);
  for (const file of finder.files) {
    const text = workspace.readText(file, scratch) ?? '';
    if (!text.startsWith(HEADER)) scratch.addStream(text, workspace.nameOf(file));
  }
  const [first] = scratch.manifests;
  if (!first) return;
  const message = `This is left out, as is all in ${workspace.nameOf(output)}, since that is the folder of --out. Choose another folder, or list this one in .krmignore.`;
  into.report(INPUT_RULES.manifestInOutput, message, { value: first.object, origin: first.origin });
}

/** Rendered output lacks the sources that were expanded, so to render it again would lose what they made. */
export function staleOutputIn(manifests: readonly Manifest[], run: Run | undefined): Diagnostic[] {
  const earlier = manifests.filter(({ object }) => annotationOf(object, GENERATED_BY) !== undefined);
  if (!run || earlier.length === 0 || hasErrors(run.diagnostics)) return [];
  const kept = new Set(run.entries.map(({ manifest }) => manifest));
  const explained = new Set(run.diagnostics.map(({ object }) => identityOf(object)));
  const [first, ...others] = earlier.filter(
    (manifest) => !kept.has(manifest) && !explained.has(identityOf(referenceTo(manifest.object))),
  );
  if (!first) return [];
  const more = others.length > 0 ? `, like ${plural(others.length, 'other object')}` : '';
  const message = `An earlier run made this from ${annotationOf(first.object, SOURCE) ?? 'a source'}, and this run does not, so it is left out${more}. Delete what is stale. If this is rendered output, render its sources, or pass --only validate.`;
  return [diagnose(INPUT_RULES.staleOutput, message, first)];
}
