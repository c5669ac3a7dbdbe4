// What Kueue asks of a ClusterQueue's policies, and what keeps one from admitting anything.
// Follows Kueue v0.20.0-devel, pkg/webhooks/clusterqueue_webhook.go.
import { canonicalJson, isEqual, isMap, listAt, mapAt, stringAt, valueAt } from '../../../lib/json';
import { RESOURCE_FLAVOR } from '../../../lib/kubernetes/kinds';
import { selectorFaults } from '../../../lib/kubernetes/selector';
import { resourceGroupsOf } from '../../../lib/kueue/quota';
import { builtInType } from '../../../lib/schema/schema';
import { applySchema } from '../../../lib/schema/walker';
import { listInWords } from '../../../lib/text';
import { type Judgement, missingReference } from './judgement';
import { KUEUE_RULES as RULES } from './rules';

const NEXT_FLAVOR = 'TryNextFlavor';
const LABEL_SELECTOR = 'io.k8s.apimachinery.pkg.apis.meta.v1.LabelSelector';
const POLICY = 'concurrentAdmissionPolicy';
const MOST_CONCURRENT_FLAVORS = 16;

export function checkClusterQueue(judgement: Judgement): void {
  checkNamespaceSelector(judgement);
  checkPreemption(judgement);
  checkFungibility(judgement);
  checkFlavorsExist(judgement);
  if (judgement.resource.version === 'v1beta1') return;
  checkPolicyUnchanged(judgement);
  if (isMap(judgement.spec[POLICY])) checkConcurrentAdmission(judgement);
}

function checkNamespaceSelector({ spec, report }: Judgement): void {
  const path = ['spec', 'namespaceSelector'];
  if (spec.namespaceSelector == null) {
    const message =
      'With no namespaceSelector the queue admits nothing from any namespace. Write "namespaceSelector: {}" to allow all.';
    report(RULES.noNamespaceSelector, path, message);
  }
  const faults = isMap(spec.namespaceSelector) ? selectorFaults(spec.namespaceSelector) : [];
  // What the schema refuses, the webhook never sees.
  if (faults.length === 0) return;
  if (applySchema(builtInType(LABEL_SELECTOR), mapAt(spec.namespaceSelector)).faults.length > 0) return;
  for (const fault of faults) report(RULES.namespaceSelector, [...path, ...fault.path], fault.message);
}

function checkPreemption({ spec, reportForCrd }: Judgement): void {
  const borrow = stringAt(spec, 'preemption', 'borrowWithinCohort', 'policy') ?? 'Never';
  if (borrow === 'Never' || (valueAt(spec, 'preemption', 'reclaimWithinCohort') ?? 'Never') !== 'Never') return;
  const message = `The policy ${borrow} needs reclaimWithinCohort to be LowerPriority or Any; its default is Never.`;
  reportForCrd(RULES.preemption, ['spec', 'preemption', 'borrowWithinCohort', 'policy'], message);
}

function checkFungibility({ spec, reportForCrd }: Judgement): void {
  const { preference, whenCanBorrow, whenCanPreempt } = mapAt(spec, 'flavorFungibility');
  if (preference == null || (whenCanBorrow === NEXT_FLAVOR && (whenCanPreempt ?? NEXT_FLAVOR) === NEXT_FLAVOR)) return;
  const message = `A preference needs both whenCanBorrow and whenCanPreempt to be ${NEXT_FLAVOR}. Set them, or remove it.`;
  reportForCrd(RULES.flavorFungibility, ['spec', 'flavorFungibility', 'preference'], message);
}

function checkFlavorsExist({ view, spec, report }: Judgement): void {
  listAt(spec, 'resourceGroups').forEach((group, groupIndex) => {
    listAt(group, 'flavors').forEach((flavor, index) => {
      const name = stringAt(flavor, 'name');
      const message = name && missingReference(view, RESOURCE_FLAVOR, name, 'the whole queue stays inactive');
      if (message) {
        report(RULES.missingFlavor, ['spec', 'resourceGroups', groupIndex, 'flavors', index, 'name'], message);
      }
    });
  });
}

function checkPolicyUnchanged({ spec, earlier, report }: Judgement): void {
  // A copy that was read from the cluster as v1beta1 does not show the policy.
  if (!earlier || (earlier.role === 'context' && earlier.version === 'v1beta1')) return;
  const before = valueAt(earlier.object, 'spec', POLICY) ?? undefined;
  if (isEqual(spec[POLICY] ?? undefined, before)) return;
  const was = before === undefined ? 'unset' : canonicalJson(before);
  const message = `${POLICY} is immutable, and was ${was}. Restore it, or make a new ClusterQueue.`;
  report(RULES.immutable, ['spec', POLICY], message);
}

function checkConcurrentAdmission({ resource, spec, report }: Judgement): void {
  const groups = resourceGroupsOf(resource.object);
  const flavors = groups.flatMap((group) => group.flavors);
  const { mode, constraints } = mapAt(spec, POLICY, 'migration');
  const last = stringAt(constraints, 'lastAcceptableFlavorName');
  const needs = [
    groups.length !== 1 && 'exactly one entry in resourceGroups',
    flavors.length > MOST_CONCURRENT_FLAVORS && `at most ${MOST_CONCURRENT_FLAVORS} flavors`,
    spec.queueingStrategy === 'StrictFIFO' && 'a queueingStrategy other than StrictFIFO',
    isMap(constraints) && mode !== 'TryPreferredFlavors' && 'the mode TryPreferredFlavors for its constraints',
    last !== undefined &&
      !flavors.includes(last) &&
      `a lastAcceptableFlavorName that is a flavor of this queue, not "${last}"`,
  ].filter((need) => need !== false);
  if (needs.length === 0) return;
  const message = `Where the feature gate ConcurrentAdmission is on, Kueue refuses this policy: it needs ${listInWords(needs)}.`;
  report(RULES.concurrentAdmission, ['spec', POLICY], message);
}
