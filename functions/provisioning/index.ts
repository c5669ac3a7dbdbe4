import { Outcome, type PrecastFunction, type Site, type View } from '../../lib/function';
import { PROVISIONING_REQUEST } from '../../lib/kubernetes/kinds';
import { annotationPath, CLASS, CONSUME } from './annotations';
import { type Autoscaler, autoscalersIn } from './autoscalers';
import { settleConsumers } from './consumers';
import { provideCrd } from './crd';
import { checkCreators } from './creators';
import { checkOpenShift, checkRunningAutoscalers, disable, enable, generateRbac } from './enablement';
import { checkHandWritten } from './guards';
import { withoutQueued } from './queued-workloads';
import { annotatedObjects, isSupported, requestFor } from './requests';
import { RULES } from './rules';
import { checkSettings, type ProvisioningSettings, SETTINGS_SCHEMA } from './settings';
import { wireChecks } from './wiring';

export type { ProvisioningSettings };

export const provisioning: PrecastFunction<ProvisioningSettings> = {
  name: 'provisioning',
  summary: "Turns on the autoscaler's ProvisioningRequests, makes them from annotations, and guards them",
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),
  annotations: [CLASS, CONSUME],

  run(view, settings) {
    const outcome = new Outcome();
    checkSettings(settings, outcome);
    if (outcome.findings.length > 0) return outcome;
    const autoscalers = autoscalersIn(view.items).filter(({ deployment }) => !deployment.skip);
    (settings.enabled === false ? downgrade : provision)(autoscalers, view, settings, outcome);
    settleConsumers(view, outcome);
    checkCreators(view, settings, outcome);
    return outcome;
  },
};

function provision(
  autoscalers: readonly Autoscaler[],
  view: View,
  settings: ProvisioningSettings,
  outcome: Outcome,
): void {
  const { admissionChecks = [], subjects = [] } = settings;
  const local = enable(autoscalers, outcome);
  generateRbac(local, settings, outcome);
  wireChecks(admissionChecks, view, outcome);

  const annotated = annotatedObjects(view).filter((resource) => isSupported(resource, outcome));
  const direct = withoutQueued(annotated, view, settings, outcome);
  const asking = direct.filter((workload) => requestFor(workload, settings, outcome));
  const handWritten = view.items.list(PROVISIONING_REQUEST);
  for (const request of handWritten) checkHandWritten(request, view, settings, outcome);

  const user = asking[0] ?? handWritten[0];
  const use = user ? { on: user } : settingInUse('admissionChecks', admissionChecks);
  const watcher = local[0] ? { on: local[0].deployment, path: local[0].path } : settingInUse('subjects', subjects);
  provideCrd(view, settings, watcher ?? use, outcome);
  if (!use) return;
  checkOpenShift(view, settings, outcome);
  checkRunningAutoscalers(view, autoscalers, outcome);
}

function settingInUse(key: string, entries: readonly unknown[]): Site | undefined {
  return entries.length > 0 ? { on: 'settings', path: [key] } : undefined;
}

function downgrade(
  autoscalers: readonly Autoscaler[],
  view: View,
  settings: ProvisioningSettings,
  outcome: Outcome,
): void {
  for (const autoscaler of autoscalers) disable(autoscaler, outcome);
  wireChecks([], view, outcome);
  const sites: Site[] = [
    ...view.items.list(PROVISIONING_REQUEST).map((on) => ({ on })),
    ...annotatedObjects(view).map((on) => ({ on, path: annotationPath(CLASS) })),
    ...(settings.admissionChecks ?? []).map((_, index): Site => ({ on: 'settings', path: ['admissionChecks', index] })),
  ];
  const message = 'This asks for capacity, but the setting "enabled" is false, so nothing would act on it. Remove it.';
  for (const site of sites) outcome.findings.push({ ...site, rule: RULES.disabled, message });
}
