// Follows rbg v0.8.0-alpha.5, pkg/reconciler/sts_reconciler.go.
import { type JsonMap, showValue } from '../../../lib/json';
import type { Field } from './field';
import type { Role } from './role';
import { RULES } from './rules';

const AMOUNTS = ['maxUnavailable', 'maxSurge', 'partition'];
const LARGEST_INT32 = 2_147_483_647;

function rollingUpdateOf(role: Role): Field {
  return role.field.at('rolloutStrategy', 'rollingUpdate');
}

function percentOf({ text = '' }: Field): number | undefined {
  return /^\d{1,9}%$/.test(text) ? parseInt(text) : undefined;
}

function countOf(amount: Field, replicas: number, round: (share: number) => number): number {
  return amount.number ?? round(((percentOf(amount) ?? 0) * replicas) / 100);
}

function isZero(amount: Field): boolean {
  return (amount.number ?? percentOf(amount)) === 0;
}

/** How many extra replicas an update may add. */
export function surgeOf(role: Role): number {
  return countOf(rollingUpdateOf(role).at('maxSurge'), role.replicas, Math.ceil);
}

function partitionOf(role: Role): number {
  return countOf(rollingUpdateOf(role).at('partition'), role.replicas, Math.ceil);
}

/** A StatefulSet takes one pod down at a time anyway, and refuses 0. */
function needsFeatureGate(maxUnavailable: Field): boolean {
  return !isZero(maxUnavailable) && maxUnavailable.value !== 1;
}

/** The fields of the workload's spec that say how it is updated. */
export function rolloutFields(role: Role): JsonMap {
  const update = rollingUpdateOf(role);
  if (!update.isSet) return {};
  const { maxSurge, maxUnavailable } = update.map;
  const type = 'RollingUpdate';
  const partition = partitionOf(role);
  switch (role.kind) {
    case 'Deployment':
      return { strategy: { type, rollingUpdate: { maxSurge, maxUnavailable } } };
    case 'LeaderWorkerSet':
      return { rolloutStrategy: { rollingUpdateConfiguration: { maxSurge, maxUnavailable, partition } } };
    case 'StatefulSet': {
      const gated = needsFeatureGate(update.at('maxUnavailable')) ? { maxUnavailable } : {};
      return { updateStrategy: { type, rollingUpdate: { partition, ...gated } } };
    }
  }
}

export function checkRollout(role: Role): void {
  const update = rollingUpdateOf(role);
  if (!update.isSet) return;
  // Not `every`: each malformed amount is to be reported.
  if (AMOUNTS.map((name) => isWellFormed(update.at(name), role)).includes(false)) return;
  const { replicas, report } = role;
  const unavailable = update.at('maxUnavailable');
  if (replicas > 0 && countOf(unavailable, replicas, Math.floor) === 0 && surgeOf(role) === 0) {
    const message = `maxUnavailable and maxSurge both come to 0 of ${replicas} replicas, so no update could start. Raise one.`;
    report(RULES.rollout, unavailable, message);
  }
  if (replicas > 0 && partitionOf(role) >= replicas) {
    const message = `partition comes to ${partitionOf(role)}, so nothing would be updated. Keep it below replicas (${replicas}).`;
    report(RULES.rollout, update.at('partition'), message);
  }
  warnOfLosses(update, role);
}

function isWellFormed(amount: Field, { kind, report }: Role): boolean {
  const mayExceedWhole = amount.key === 'maxSurge' && kind !== 'LeaderWorkerSet';
  const size = amount.number ?? percentOf(amount) ?? -1;
  const largest = amount.number !== undefined || mayExceedWhole ? LARGEST_INT32 : 100;
  if (size >= 0 && size <= largest) return true;
  const wanted = `an integer of 0 or more, or a percentage${mayExceedWhole ? '' : ' up to 100%'}`;
  report(RULES.rollout, amount, `${amount.key} must be ${wanted}, not ${showValue(amount.value)}.`);
  return false;
}

function warnOfLosses(update: Field, { kind, report }: Role): void {
  const lose = (name: string, message: string): void => report(RULES.needsController, update.at(name), message);
  const type = update.at('type').text;
  if (type && !/^recreate/i.test(type)) lose('type', `${type} needs the controller; pods are recreated instead.`);
  if (update.at('inPlaceUpdateStrategy').isSet) {
    lose('inPlaceUpdateStrategy', 'inPlaceUpdateStrategy needs the controller; pods are recreated instead.');
  }
  if (update.at('paused').value === true) {
    lose('paused', 'paused needs the controller; a change rolls out once applied.');
  }
  if (kind === 'Deployment' && !isZero(update.at('partition'))) {
    lose('partition', 'a Deployment has no partition, so every pod is updated.');
  }
  if (kind !== 'StatefulSet') return;
  if (!isZero(update.at('maxSurge'))) {
    lose('maxSurge', 'a StatefulSet has no maxSurge, so pods are replaced with no spare.');
  }
  if (needsFeatureGate(update.at('maxUnavailable'))) {
    const message =
      'the API server drops maxUnavailable from a StatefulSet unless its MaxUnavailableStatefulSet feature gate is on.';
    report(RULES.featureGate, update.at('maxUnavailable'), message);
  }
}
