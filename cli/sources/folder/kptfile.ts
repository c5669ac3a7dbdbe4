// Warns of the steps in a Kptfile that only kpt follows, since the output would otherwise differ in silence.
import { join } from 'node:path';
import { fileFinding, type Finding, findingOf, hasErrors } from '../../../lib/engine/finding';
import { INPUT_RULES } from '../../../lib/engine/rules';
import { entriesOf, type Json, listAt, mapAt, stringAt } from '../../../lib/json';
import { listInWords } from '../../../lib/text';
import type { Workspace } from '../../input/workspace';

export const KPTFILE = 'Kptfile';
export const MUTATORS = ['pipeline', 'mutators'];

export function otherMutatorWarnings(path: string, workspace: Workspace): Finding[] {
  const {
    documents: [kptfile],
    findings,
  } = workspace.readDocuments(path);
  if (!kptfile && hasErrors(findings)) {
    return [
      fileFinding(
        INPUT_RULES.kptMutators,
        'This Kptfile cannot be read, so its mutators are not known. Mend it.',
        workspace.nameOf(path),
      ),
    ];
  }
  const steps = listAt(kptfile?.object, ...MUTATORS);
  const others = steps.filter((step) => !runsPrecast(step));
  if (!others[0]) return [];
  const message = `Only kpt runs ${listInWords(others.map(nameOf))}, so the objects lack what that does, unless the package is rendered in place. Pipe \`kpt fn render -o unwrap\` into precast, or lower this rule.`;
  return [findingOf(INPUT_RULES.kptMutators, message, kptfile, [...MUTATORS, steps.indexOf(others[0])])];
}

function programOf(step: Json): string {
  return stringAt(step, 'exec') ?? stringAt(step, 'image') ?? '';
}

/** Without its arguments, which may be secret. */
function nameOf(step: Json): string {
  return /\S+/.exec(programOf(step))?.[0] ?? 'a mutator with no name';
}

export function runsPrecast(step: Json): boolean {
  return /(?:^|[\s/])precast(?:\.js)?(?:$|[\s:@])/.test(programOf(step));
}

export function kptPipelineWarnings(folder: string, workspace: Workspace, hasSettingsObject: boolean): Finding[] {
  const [kptfile] = workspace.readDocuments(join(folder, KPTFILE)).documents;
  const steps = listAt(kptfile?.object, ...MUTATORS);
  const index = steps.findIndex((step) => choosesForPrecast(step, hasSettingsObject));
  const message =
    'Only kpt follows what this step chooses, so the objects may differ from those of `kpt fn render`. Move it to a Precast object in the package, or pass --config or --only.';
  return index < 0 ? [] : [findingOf(INPUT_RULES.kptPipeline, message, kptfile, [...MUTATORS, index])];
}

function choosesForPrecast(step: Json, hasSettingsObject: boolean): boolean {
  if (!runsPrecast(step)) return false;
  const hasOtherConfig = stringAt(step, 'configPath') !== undefined && !hasSettingsObject;
  return /\sfn\s+(?!all\b)\S/.test(programOf(step)) || entriesOf(mapAt(step, 'configMap')).length > 0 || hasOtherConfig;
}
