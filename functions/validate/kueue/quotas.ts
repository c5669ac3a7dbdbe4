// What Kueue's webhooks ask of the quota of a ClusterQueue or a Cohort.
// Follows Kueue v0.20.0-devel, pkg/webhooks/{clusterqueue_webhook,cohort_webhook,common}.go.
import type { FieldPath } from '../../../lib/field-path';
import { isList, type Json, listAt, showValue, stringAt, valueAt } from '../../../lib/json';
import { COHORT } from '../../../lib/kubernetes/kinds';
import { qualifiedNameFault } from '../../../lib/kubernetes/names';
import { formatQuantity, parseQuantity } from '../../../lib/kubernetes/quantity';
import { parentField } from '../../../lib/kueue/quota';
import { plural } from '../../../lib/text';
import type { Judgement } from './judgement';
import { KUEUE_RULES as RULES } from './rules';

const GROUPS = ['spec', 'resourceGroups'];
const AMOUNTS = ['nominalQuota', 'borrowingLimit', 'lendingLimit'];
const MOST_NAMES = 256;
const MOST_PAIRS_IN_GROUP = 512;
/** One billionth, as a Quantity. */
const TOO_SMALL_WEIGHT = 1n;

export function checkQuotas(judgement: Judgement): void {
  const groups = listAt(judgement.spec, 'resourceGroups');
  checkCoveredResources(judgement, groups);
  const groupOfFlavor = new Map<string, number>();
  groups.forEach((group, groupIndex) => {
    listAt(group, 'flavors').forEach((flavor, index) => {
      const name = stringAt(flavor, 'name');
      const path = [...GROUPS, groupIndex, 'flavors', index];
      // The schema reports a flavor that is twice in one group.
      if (name !== undefined && (groupOfFlavor.get(name) ?? groupIndex) !== groupIndex) {
        const message = `The flavor "${name}" is in two resourceGroups. Merge the groups, or use another ResourceFlavor for one.`;
        judgement.report(RULES.resourceGroups, [...path, 'name'], message);
      } else if (name !== undefined) groupOfFlavor.set(name, groupIndex);
      checkResourceOrder(judgement, valueAt(group, 'coveredResources'), valueAt(flavor, 'resources'), path);
      listAt(flavor, 'resources').forEach((quota, at) => {
        checkAmounts(judgement, quota, [...path, 'resources', at]);
        for (const field of AMOUNTS) noteFraction(judgement, valueAt(quota, field), [...path, 'resources', at, field]);
      });
    });
  });
  if (judgement.resource.kind !== COHORT.kind) checkSizes(judgement, groups);
  checkWeight(judgement);
}

function checkCoveredResources({ report }: Judgement, groups: readonly Json[]): void {
  const seen = new Set<string>();
  groups.forEach((group, groupIndex) => {
    listAt(group, 'coveredResources').forEach((name, index) => {
      if (typeof name !== 'string') return;
      const fault = seen.has(name) ? 'is covered twice; keep it once, in one group' : qualifiedNameFault(name);
      if (fault) {
        const message = `The resource "${name}" ${fault}.`;
        report(RULES.resourceGroups, [...GROUPS, groupIndex, 'coveredResources', index], message);
      }
      seen.add(name);
    });
  });
}

function checkResourceOrder(
  judgement: Judgement,
  covered: Json | undefined,
  quotas: Json | undefined,
  path: FieldPath,
): void {
  if (!isList(covered) || !isList(quotas)) return;
  const fix = (): string =>
    `List exactly the coveredResources, in their order: ${showValue(covered, 200)}. A nominalQuota may be 0.`;
  if (quotas.length !== covered.length) {
    const message = `The flavor has ${plural(quotas.length, 'resource')}, and its group covers ${covered.length}. ${fix()}`;
    judgement.reportForCrd(RULES.resourceGroups, [...path, 'resources'], message);
    return;
  }
  const index = quotas.findIndex((quota, at) => (stringAt(quota, 'name') ?? covered[at]) !== covered[at]);
  if (index < 0) return;
  const message = `Found ${showValue(valueAt(quotas[index], 'name'))} where ${showValue(covered[index])} belongs. ${fix()}`;
  judgement.report(RULES.resourceGroups, [...path, 'resources', index, 'name'], message);
}

function checkAmounts({ resource, spec, report, reportForCrd }: Judgement, quota: Json, path: FieldPath): void {
  const isCohort = resource.kind === COHORT.kind;
  for (const field of AMOUNTS) {
    const written = valueAt(quota, field);
    const amount = parseQuantity(written);
    if (amount === undefined) continue;
    if (amount < 0n) report(RULES.quota, [...path, field], `${field} is ${showValue(written)}; it must be 0 or more.`);
    if (field !== 'nominalQuota' && !spec[parentField(resource)]) {
      const message = `${field} needs a ${isCohort ? 'parent' : 'cohort'} to share with. Set spec.${parentField(resource)}, or remove the limit.`;
      (field === 'borrowingLimit' && !isCohort ? reportForCrd : report)(RULES.quota, [...path, field], message);
    }
    const nominal = valueAt(quota, 'nominalQuota');
    if (field === 'lendingLimit' && !isCohort && amount > (parseQuantity(nominal) ?? amount)) {
      const message = `lendingLimit ${showValue(written)} is above nominalQuota ${showValue(nominal)}. Lower it: a queue can lend only what it has.`;
      report(RULES.quota, [...path, field], message);
    }
  }
}

function checkSizes({ report }: Judgement, groups: readonly Json[]): void {
  const entries = (maps: readonly Json[], field: string): number =>
    maps.reduce<number>((sum, map) => sum + listAt(map, field).length, 0);
  for (const field of ['flavors', 'coveredResources']) {
    const count = entries(groups, field);
    if (count > MOST_NAMES) {
      const message = `The groups have ${count} ${field} in all; the limit is ${MOST_NAMES}. Split the queue.`;
      report(RULES.resourceGroups, GROUPS, message);
    }
  }
  groups.forEach((group, index) => {
    const pairs = entries(listAt(group, 'flavors'), 'resources');
    if (pairs <= MOST_PAIRS_IN_GROUP) return;
    const message = `The flavors have ${pairs} resources in all; the limit is ${MOST_PAIRS_IN_GROUP}. Split the group.`;
    report(RULES.resourceGroups, [...GROUPS, index], message);
  });
}

/** In a Cohort or an update, the schema refuses it. */
function noteFraction({ resource, earlier, report }: Judgement, written: Json | undefined, path: FieldPath): void {
  if (typeof written !== 'number' || Number.isInteger(written) || earlier || resource.kind === COHORT.kind) return;
  const quantity = formatQuantity(parseQuantity(written) ?? 0n);
  const message = `Kueue takes an unquoted ${written} when it creates the queue, and refuses it in every update. Write "${quantity}".`;
  report(RULES.fractionalQuota, path, message);
}

function checkWeight(judgement: Judgement): void {
  const path = ['spec', 'fairSharing', 'weight'];
  const written = valueAt(judgement.resource.object, ...path);
  noteFraction(judgement, written, path);
  const weight = parseQuantity(written) ?? 0n;
  if (weight === 0n || weight > TOO_SMALL_WEIGHT) return;
  judgement.report(RULES.fairSharing, path, `The weight is ${showValue(written)}; it must be 0, or greater than 1n.`);
}
