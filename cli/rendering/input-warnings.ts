// Warns of what the input holds and a run does not follow, since the output would otherwise differ in silence.
import { join } from 'node:path';
import { GENERATED_BY, SOURCE } from '../../lib/engine/annotations';
import type { EngineRun } from '../../lib/engine/engine';
import { type Finding, findingOf, hasErrors } from '../../lib/engine/finding';
import type { Manifest } from '../../lib/engine/manifest';
import { INPUT_RULES } from '../../lib/engine/rules';
import { entriesOf, type Json, listAt, mapAt, stringAt } from '../../lib/json';
import { referenceTo, referredIdentity } from '../../lib/kubernetes/identity';
import { annotationOf } from '../../lib/kubernetes/object';
import { plural } from '../../lib/text';
import type { Workspace } from '../input/workspace';

export function kptPipelineWarnings(folder: string, workspace: Workspace, hasSettingsObject: boolean): Finding[] {
  const [kptfile] = workspace.readDocuments(join(folder, 'Kptfile')).documents;
  const steps = listAt(kptfile?.object, 'pipeline', 'mutators');
  const index = steps.findIndex((step) => choosesForPrecast(step, hasSettingsObject));
  const message =
    'Only kpt follows what this step chooses, so the objects may differ from those of `kpt fn render`. Move it to a Precast object in the package, or pass --config or --only.';
  return index < 0 ? [] : [findingOf(INPUT_RULES.kptPipeline, message, kptfile, ['pipeline', 'mutators', index])];
}

function choosesForPrecast(step: Json, hasSettingsObject: boolean): boolean {
  const program = stringAt(step, 'exec') ?? stringAt(step, 'image') ?? '';
  if (!/(?:^|[\s/])precast(?:\.js)?(?:$|[\s:@])/.test(program)) return false;
  const hasOtherConfig = stringAt(step, 'configPath') !== undefined && !hasSettingsObject;
  return /\sfn\s+(?!all\b)\S/.test(program) || entriesOf(mapAt(step, 'configMap')).length > 0 || hasOtherConfig;
}

/** Rendered output lacks the sources that were expanded, so to render it again would lose what they made. */
export function staleOutputIn(manifests: readonly Manifest[], run: EngineRun | undefined): Finding[] {
  const earlier = manifests.filter(({ object }) => annotationOf(object, GENERATED_BY) !== undefined);
  if (!run || earlier.length === 0 || hasErrors(run.findings)) return [];
  const kept = new Set(run.objects.map(({ manifest }) => manifest));
  const explained = new Set(run.findings.map(({ object }) => referredIdentity(object)));
  const [first, ...others] = earlier.filter(
    (manifest) => !kept.has(manifest) && !explained.has(referredIdentity(referenceTo(manifest.object))),
  );
  if (!first) return [];
  const more = others.length > 0 ? `, like ${plural(others.length, 'other object')}` : '';
  const message = `An earlier run made this from ${annotationOf(first.object, SOURCE) ?? 'a source'}, and this run does not, so it is left out${more}. Delete what is stale. If this is rendered output, render its sources, or pass --only validate.`;
  return [findingOf(INPUT_RULES.staleOutput, message, first)];
}
