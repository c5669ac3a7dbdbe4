// The autoscaler's flag, and the rights that it needs once the flag is on.
import type { Outcome, Rule, View } from '../../lib/function';
import { isList, type Json, listAt, showValue, stringAt, valueAt, withValue } from '../../lib/json';
import { CLUSTER_ROLE, CLUSTER_ROLE_BINDING, PROVISIONING_REQUEST, RBAC_GROUP } from '../../lib/kubernetes/kinds';
import { compareText } from '../../lib/text';
import {
  accountOf,
  type Autoscaler,
  autoscalersIn,
  FLAG,
  flagValue,
  hasFlag,
  imageOf,
  servesAnotherCluster,
} from './autoscalers';
import { PLURAL } from './crd';
import { RULES } from './rules';
import { isOlder, type ProvisioningSettings, type Version } from './settings';
import { bindingSubject, parseSubjects, spell, type Subject } from './subject';

const ROLE_NAME = 'precast-provisioning';
const FLAG_ON = `${FLAG}=true`;
/** The flag is two releases older, but the class names and annotations of today are not. */
const FIRST_VERSION: Version = [1, 30, 2];
/** Others' tags may count differently. */
const UPSTREAM_IMAGE = /autoscaling\/cluster-autoscaler(?:-(?:amd64|arm64|s390x))?$/;
const WORD_LISTS = ['command', 'args'];

// No `delete`: a sync would create each deleted request again, and so buy its nodes again.
const ROLE_RULES = [
  {
    apiGroups: [PROVISIONING_REQUEST.group],
    resources: [PLURAL, `${PLURAL}/status`],
    verbs: ['get', 'list', 'watch', 'update', 'patch'],
  },
  { apiGroups: [''], resources: ['podtemplates'], verbs: ['get', 'list', 'watch'] },
];

const FIRST_OPENSHIFT: Version = [4, 21, 0];
const FEATURE_GATE = { group: 'config.openshift.io', kind: 'FeatureGate' };
const FEATURE_SET = 'DevPreviewNoUpgrade';

/** Turns the flag on. Returns the autoscalers that now watch this cluster for requests. */
export function enable(autoscalers: readonly Autoscaler[], outcome: Outcome): Autoscaler[] {
  return autoscalers.filter((autoscaler) => {
    const { deployment, path } = autoscaler;
    const refusal = refusalOf(autoscaler);
    if (refusal) {
      outcome.report(refusal.rule, deployment, [...path, refusal.field], refusal.message);
      return false;
    }
    if (!autoscaler.isIndirect) addFlag(autoscaler, outcome);
    if (servesAnotherCluster(autoscaler)) {
      const message =
        'With --kubeconfig this autoscaler serves another cluster, and it stops scaling until that cluster has the ' +
        'CRD and the role. Apply both there first, with the settings "subjects" and "crd" in its repository.';
      outcome.report(RULES.hostedAutoscaler, deployment, path, message);
      return false;
    }
    if (deployment.namespace === '') {
      const message = "The role binding must name the autoscaler's namespace. Set it here, or pass --namespace.";
      outcome.report(RULES.autoscalerNamespace, deployment, ['metadata', 'namespace'], message);
    }
    return true;
  });
}

interface Refusal {
  readonly rule: Rule;
  readonly field: string;
  readonly message: string;
}

function refusalOf(autoscaler: Autoscaler): Refusal | undefined {
  const { container, isIndirect } = autoscaler;
  const { repository, tag } = imageOf(container);
  if (UPSTREAM_IMAGE.test(repository) && isOlder(tag, FIRST_VERSION)) {
    const message = `Requests need cluster-autoscaler ${FIRST_VERSION.join('.')} or later, and this is ${tag}. Upgrade it, or set "enabled: false".`;
    return { rule: RULES.autoscalerTooOld, field: 'image', message };
  }
  const mistyped = WORD_LISTS.find((field) => !isList(valueAt(container, field) ?? []));
  if (mistyped) {
    return { rule: RULES.autoscalerCommand, field: mistyped, message: `${mistyped} must be a list to take ${FLAG}.` };
  }
  if (!isIndirect || hasFlag(autoscaler)) return undefined;
  const message = `This autoscaler runs through a shell or with no command, so ${FLAG_ON} cannot be added. Add it yourself, or start the command with ./cluster-autoscaler.`;
  return { rule: RULES.autoscalerCommand, field: 'command', message };
}

function addFlag({ deployment, path, container }: Autoscaler, outcome: Outcome): void {
  const set = (field: string, index: number): void =>
    outcome.edit(deployment, (object) => withValue(object, [...path, field, index], FLAG_ON));
  let isPresent = false;
  for (const field of WORD_LISTS) {
    for (const [index, word] of listAt(container, field).entries()) {
      isPresent ||= flagValue(word) !== undefined;
      if (flagValue(word) !== false) continue;
      set(field, index);
      const message = `${showValue(word)} was rewritten to ${FLAG_ON}. To keep requests off, set "enabled: false".`;
      outcome.report(RULES.flagRewritten, deployment, [...path, field, index], message);
    }
  }
  const last = listAt(container, 'args').length > 0 ? 'args' : 'command';
  if (!isPresent) set(last, listAt(container, last).length);
}

export function disable(autoscaler: Autoscaler, outcome: Outcome): void {
  const { deployment, path, container } = autoscaler;
  const isOther = (word: Json): boolean => flagValue(word) === undefined;
  const left: Record<string, Json> = {};
  for (const field of WORD_LISTS) {
    const words = listAt(container, field);
    const kept = (left[field] = words.filter(isOther));
    if (kept.length === words.length) continue;
    outcome.edit(deployment, (object) => withValue(object, [...path, field], kept.length > 0 ? kept : undefined));
  }
  if (hasFlag({ ...autoscaler, container: left })) {
    const message = `"enabled" is false, but ${FLAG} is inside a script, where it cannot be removed. Remove it yourself.`;
    outcome.report(RULES.disabled, deployment, [...path, 'command'], message);
  }
}

export function generateRbac(
  autoscalers: readonly Autoscaler[],
  settings: ProvisioningSettings,
  outcome: Outcome,
): void {
  const all = [...autoscalers.map(accountOf), ...parseSubjects(settings.subjects)];
  if (all.length === 0) return;
  const subjects = [...new Map(all.map((subject) => [spell(subject), subject])).values()].sort(compareSubjects);
  const [first] = autoscalers;
  const cause = first
    ? { source: first.deployment, path: first.path, inputs: autoscalers.slice(1).map((each) => each.deployment) }
    : { source: 'settings' as const, path: ['subjects'] };
  const apiVersion = `${RBAC_GROUP}/v1`;
  const metadata = { name: ROLE_NAME };
  const roleRef = { apiGroup: RBAC_GROUP, kind: CLUSTER_ROLE.kind, name: ROLE_NAME };
  outcome.generate({ apiVersion, kind: CLUSTER_ROLE.kind, metadata, rules: ROLE_RULES }, cause);
  outcome.generate(
    { apiVersion, kind: CLUSTER_ROLE_BINDING.kind, metadata, roleRef, subjects: subjects.map(bindingSubject) },
    cause,
  );
}

function compareSubjects(a: Subject, b: Subject): number {
  return compareText(a.kind, b.kind) || compareText(a.namespace, b.namespace) || compareText(a.name, b.name);
}

export function checkOpenShift(
  view: View,
  { openshiftVersion: version }: ProvisioningSettings,
  outcome: Outcome,
): void {
  if (version !== undefined && isOlder(String(version), FIRST_OPENSHIFT)) {
    const hint = typeof version === 'number' ? ' Put the version in quotes if it ends in 0.' : '';
    const message = `openshiftVersion is ${version}, and OpenShift's autoscaler takes requests only from 4.21. Upgrade the cluster first.${hint}`;
    outcome.report(RULES.openshiftVersion, 'settings', ['openshiftVersion'], message);
  }
  const gate = view.known.get(FEATURE_GATE, 'cluster');
  if (gate && stringAt(gate.object, 'spec', 'featureSet') !== FEATURE_SET) {
    const message = `OpenShift turns ProvisioningRequestAvailable on only in the feature set ${FEATURE_SET}, so its autoscaler will ignore the requests.`;
    outcome.report(RULES.openshiftFeatureGate, gate, ['spec', 'featureSet'], message);
  }
}

/** `managed` are the autoscalers in git that get the flag. Without any, one of the others must have it already. */
export function checkRunningAutoscalers(view: View, managed: readonly Autoscaler[], outcome: Outcome): void {
  if (managed.length > 0) return;
  const others = autoscalersIn(view.known);
  const [first] = others;
  if (!first || others.some(hasFlag)) return;
  const message = `No autoscaler in the cluster has ${FLAG}, so nothing will act on the requests. Turn it on where this Deployment is managed.`;
  outcome.report(RULES.autoscalerOff, first.deployment, first.path, message);
}
