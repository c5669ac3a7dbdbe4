// What every request must pass, generated or hand-written.
// Follows cluster-autoscaler 1.36.1, apis/config/crd/autoscaling.x-k8s.io_provisioningrequests.yaml.
import type { FieldPath } from '../../lib/field-path';
import { earlierCopy, type Outcome, type Resource, type Rule, type View } from '../../lib/function';
import {
  entriesOf,
  isEqual,
  isMap,
  type Json,
  listAt,
  mapAt,
  numberAt,
  showValue,
  stringAt,
  valueAt,
} from '../../lib/json';
import { effectiveNamespace } from '../../lib/kubernetes/identity';
import { POD_TEMPLATE } from '../../lib/kubernetes/kinds';
import { dnsSubdomainFault } from '../../lib/kubernetes/names';
import { didYouMean, listInWords } from '../../lib/text';
import { RULES } from './rules';
import type { ProvisioningSettings } from './settings';

export const CHECK_CAPACITY = 'check-capacity.autoscaling.x-k8s.io';
const UPSTREAM_CLASSES = [CHECK_CAPACITY, 'best-effort-atomic-scale-up.autoscaling.x-k8s.io'];
const UNREAD_PARAMETER = 'ValidUntilSeconds';

const MOST_PARAMETERS = 100;
const MOST_PARAMETER_LENGTH = 255;
const MOST_POD_SETS = 32;

export interface Request {
  /** The object in git: the request itself, or the workload that it is made from. */
  readonly on: Resource;
  readonly spec: Json | undefined;
  /** Where a field of the spec is written in that object. */
  readonly place: (specPath: FieldPath) => FieldPath;
}

type ReportOnSpec = (rule: Rule, specPath: FieldPath, message: string) => void;

const IMMUTABLE_FIELDS = ['podSets', 'provisioningClassName', 'parameters'];

export function podsIn(spec: Json | undefined): number {
  return listAt(spec, 'podSets').reduce<number>((sum, set) => sum + Math.max(0, numberAt(set, 'count') ?? 0), 0);
}

/** Returns whether the request may be made. */
export function guardRequest({ on, spec, place }: Request, settings: ProvisioningSettings, outcome: Outcome): boolean {
  const before = outcome.findings.length;
  const report: ReportOnSpec = (rule, path, message) => outcome.report(rule, on, place(path), message);
  const { allowedNamespaces: allowed, maxPods = Infinity } = settings;
  if (allowed && (on.namespace === '' || !allowed.includes(on.namespace))) {
    const fault = on.namespace === '' ? 'has no namespace' : `is in namespace ${on.namespace}`;
    const message = `The request ${fault}, and allowedNamespaces has ${listInWords(allowed) || 'none'}. Move it, or have its namespace added.`;
    outcome.report(RULES.namespaceNotAllowed, on, ['metadata', 'namespace'], message);
  }
  if (podsIn(spec) > maxPods) {
    const message = `The request is for ${podsIn(spec)} pods, and maxPods is ${maxPods}. Ask for fewer, or have it raised.`;
    report(RULES.tooManyPods, ['podSets'], message);
  }
  checkClass(spec, settings, report);
  checkParameters(valueAt(spec, 'parameters') ?? {}, report);
  checkPodSets(listAt(spec, 'podSets'), report);
  return outcome.findings.slice(before).every(({ rule }) => rule.severity !== 'error');
}

function nameFault(value: Json | undefined): string | undefined {
  if (value == null) return 'is required';
  const fault = typeof value === 'string' ? dnsSubdomainFault(value) : 'must be a string';
  return fault && `${showValue(value)} ${fault}`;
}

function checkClass(spec: Json | undefined, { extraClasses = [] }: ProvisioningSettings, report: ReportOnSpec): void {
  const path = ['provisioningClassName'];
  const name = stringAt(spec, ...path) ?? '';
  const fault = nameFault(valueAt(spec, ...path));
  const known = [...UPSTREAM_CLASSES, ...extraClasses];
  if (fault) report(RULES.invalidRequest, path, `The provisioningClassName ${fault}.`);
  else if (!known.includes(name)) {
    const message = `The autoscaler ignores the class ${name}. Use ${listInWords(known, 'or')}, or list a vendor's class in extraClasses.`;
    report(RULES.unknownClass, path, message + didYouMean(name, known));
  }
  if (UPSTREAM_CLASSES.includes(name) && valueAt(spec, 'parameters', UNREAD_PARAMETER) !== undefined) {
    const message = `The autoscaler does not read ${UNREAD_PARAMETER}: it keeps trying for 7 days. Remove the parameter.`;
    report(RULES.ignoredParameter, ['parameters', UNREAD_PARAMETER], message);
  }
}

function checkParameters(parameters: Json, report: ReportOnSpec): void {
  const entries = entriesOf(mapAt(parameters));
  if (!isMap(parameters) || entries.length > MOST_PARAMETERS) {
    report(RULES.invalidRequest, ['parameters'], `parameters must be a map of at most ${MOST_PARAMETERS} strings.`);
  }
  for (const [key, value] of entries) {
    // The server counts code points.
    if (typeof value === 'string' && Array.from(value).length <= MOST_PARAMETER_LENGTH) continue;
    const message = `The value of ${key} in parameters must be a quoted string of at most ${MOST_PARAMETER_LENGTH} characters.`;
    report(RULES.invalidRequest, ['parameters', key], message);
  }
}

function checkPodSets(podSets: readonly Json[], report: ReportOnSpec): void {
  if (podSets.length === 0 || podSets.length > MOST_POD_SETS) {
    report(RULES.invalidRequest, ['podSets'], `podSets must be a list of 1 to ${MOST_POD_SETS} pod sets.`);
  }
  for (const [index, set] of podSets.entries()) {
    const count = numberAt(set, 'count') ?? 0;
    if (!Number.isInteger(count) || count < 1) {
      const message = `A count in podSets must be a whole number of 1 or more, not ${showValue(valueAt(set, 'count'))}.`;
      report(RULES.invalidRequest, ['podSets', index, 'count'], message);
    }
    const fault = nameFault(valueAt(set, 'podTemplateRef', 'name'));
    if (fault) {
      report(RULES.invalidRequest, ['podSets', index, 'podTemplateRef', 'name'], `The template's name ${fault}.`);
    }
  }
}

/** precast.dev/skip does not exempt a request: no controller would apply the guards in its place. */
export function checkHandWritten(
  request: Resource,
  view: View,
  settings: ProvisioningSettings,
  outcome: Outcome,
): void {
  const { spec } = request.object;
  guardRequest({ on: request, spec, place: (path) => ['spec', ...path] }, settings, outcome);
  for (const [index, set] of listAt(spec, 'podSets').entries()) {
    const name = stringAt(set, 'podTemplateRef', 'name');
    if (!name || view.known.get(POD_TEMPLATE, name, request.namespace)) continue;
    const message = `There is no PodTemplate ${name} in namespace ${effectiveNamespace(request)}, so the autoscaler would fail the request. Add it, or pass it with --context.`;
    outcome.report(RULES.missingTemplate, request, ['spec', 'podSets', index, 'podTemplateRef', 'name'], message);
  }
  const earlier = earlierCopy(view, request);
  if (!earlier) return;
  for (const field of IMMUTABLE_FIELDS) {
    if (isEqual(valueAt(spec, field) ?? {}, valueAt(earlier.object, 'spec', field) ?? {})) continue;
    const message = `${field} cannot change once a request exists. Restore it, or give the request a new name.`;
    outcome.report(RULES.immutable, request, ['spec', field], message);
  }
}
