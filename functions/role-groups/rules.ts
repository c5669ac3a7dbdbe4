import { defineRules, type RuleSpec } from '../../lib/engine/rules';

const fatal = (summary: string): RuleSpec => ({ severity: 'error', fatal: true, summary });
const warning = (summary: string): RuleSpec => ({ severity: 'warning', summary });

export const RULES = defineRules('role-groups', {
  invalidSpec: fatal('A group, set or runtime profile has an unknown field, a wrong value or settings that conflict.'),
  invalidName: fatal('A group or role name gives an object name that is invalid or too long.'),
  duplicateName: fatal('Two roles, two templates or two generated objects have one name.'),
  unknownTemplate: fatal('A templateRef names no entry of roleTemplates.'),
  unsupported: fatal('A role uses something that only the RoleBasedGroup controller can run.'),
  dependency: fatal('A role depends on an unknown role, or roles depend on each other.'),
  rollout: fatal('A rolling update has a malformed amount, or could never make progress.'),
  missingProfile: fatal('A ClusterEngineRuntimeProfile is neither in git nor in the context.'),
  template: fatal('A template cannot be parsed or rendered, or its result is not a pod template.'),
  unsetVariable: fatal('A template prints a variable that no layer sets.'),
  valueType: fatal('A value does not fit the type of its field in the pod template.'),
  patch: fatal('A strategic merge patch or a jsonPatch operation cannot be applied.'),
  limit: fatal('An expansion is larger than precast or the API server allows.'),
  podField: {
    severity: 'error',
    summary: 'A pod template or patch has a field that pods do not have, or a literal of the wrong type.',
  },
  needsController: warning('A setting or object does nothing without the RoleBasedGroup controller.'),
  ignored: warning('A setting is in a place where nothing reads it.'),
  ordering: warning('Dependencies between roles will not be waited for, or will block a gang.'),
  featureGate: warning('maxUnavailable on a StatefulSet needs a feature gate.'),
  hostName: warning('A pod template uses a host name that the pods of a LeaderWorkerSet do not have.'),
  oldLabel: warning('A Service selects labels that pods no longer get.'),
  missingLimit: warning('An extended resource has a request and no limit, so the limit was set to the request.'),
  noEffect: { severity: 'info', summary: 'A setting has no effect, with or without the controller.' },
});
