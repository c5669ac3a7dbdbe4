// Whether anything in the cluster will act on a request.
import type { Outcome } from '../../lib/engine/outcome';
import type { View } from '../../lib/engine/view';
import { stringAt } from '../../lib/json';
import { type Autoscaler, autoscalersIn, FLAG, hasFlag } from './autoscalers';
import { RULES } from './rules';
import type { Settings } from './settings';
import { isOlder, type Version } from './version';

const FIRST_OPENSHIFT: Version = [4, 21, 0];
const FEATURE_GATE = { group: 'config.openshift.io', kind: 'FeatureGate' };
const FEATURE_SET = 'DevPreviewNoUpgrade';

export function checkOpenShift(view: View, { openshiftVersion: version }: Settings, outcome: Outcome): void {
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
