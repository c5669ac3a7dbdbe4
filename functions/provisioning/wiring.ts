// The admission checks through which Kueue makes requests for the workloads that it queues.
// Follows Kueue v0.20.0-devel, pkg/controller/admissionchecks/provisioning.
import { entryFor } from '../../lib/collections';
import type { FieldPath } from '../../lib/field-path';
import type { Outcome, Resource, View } from '../../lib/function';
import { entriesOf, isList, isMap, type Json, listAt, mapAt, valueAt, withValue } from '../../lib/json';
import { ADMISSION_CHECK, CLUSTER_QUEUE, KUEUE_GROUP, PROVISIONING_REQUEST_CONFIG } from '../../lib/kubernetes/kinds';
import type { KubeObject } from '../../lib/kubernetes/object';
import {
  checkNameOf,
  checksOf,
  PLAIN_LIST,
  PROVISIONING_CONTROLLER,
  STRATEGY,
  STRATEGY_LIST,
} from '../../lib/kueue/checks';
import { resourceGroupsOf } from '../../lib/kueue/quota';
import { didYouMean } from '../../lib/text';
import { RULES } from './rules';
import type { CheckSettings } from './settings';

/** Generates the checks, adds them to their ClusterQueues, and takes those of an earlier run off all others. */
export function wireChecks(checks: readonly CheckSettings[], view: View, outcome: Outcome): void {
  const wired = new Map<string, Set<string>>();
  for (const [index, check] of checks.entries()) {
    const path = ['admissionChecks', index];
    const queues = check.clusterQueues.flatMap((name, position) => {
      const queue = view.items.get(CLUSTER_QUEUE, name);
      if (queue && !queue.skip) return [queue];
      const fault = queue ? 'is marked precast.dev/skip' : 'is not among the rendered objects';
      const message = `ClusterQueue ${name} ${fault}, so the check ${check.name} cannot be added to it. Set up the check where that queue is defined.`;
      outcome.report(RULES.wiring, 'settings', [...path, 'clusterQueues', position], message);
      return [];
    });
    generateCheck(check, queues, path, outcome);
    for (const queue of queues) {
      addCheck(queue, check, outcome);
      entryFor(wired, queue.name, () => new Set()).add(check.name);
    }
  }
  if (checks.length === 0 && view.previous.list(ADMISSION_CHECK).length === 0) return;
  for (const queue of view.items.list(CLUSTER_QUEUE).filter(({ skip }) => !skip)) {
    const isUnwired = (name: string): boolean => !wired.get(queue.name)?.has(name);
    const isStale = (name: string): boolean =>
      isUnwired(name) && view.previous.get(ADMISSION_CHECK, name) !== undefined;
    outcome.edit(queue, (object) => withoutChecks(object, isStale));
    // A later run cannot tell such an entry from one of its own.
    for (const { name, path } of checksOf(queue)) {
      if (!isUnwired(name) || isStale(name) || !checks.some((check) => check.name === name)) continue;
      const message = `The check ${name} is generated, and its clusterQueues do not list this queue, so a second render in place would take it off. List the queue there.`;
      outcome.report(RULES.unlistedQueue, queue, path, message);
    }
  }
}

function generateCheck(check: CheckSettings, queues: readonly Resource[], path: FieldPath, outcome: Outcome): void {
  const { name, clusterQueues, onFlavors, ...spec } = check;
  const isOld = queues.length > 0 && queues.every(({ version }) => version === 'v1beta1');
  const apiVersion = `${KUEUE_GROUP}/${isOld ? 'v1beta1' : 'v1beta2'}`;
  const cause = { source: 'settings' as const, path, inputs: queues };
  const { kind } = PROVISIONING_REQUEST_CONFIG;
  const parameters = { apiGroup: KUEUE_GROUP, kind, name };
  outcome.generate({ apiVersion, kind, metadata: { name }, spec }, cause);
  outcome.generate(
    {
      apiVersion,
      kind: ADMISSION_CHECK.kind,
      metadata: { name },
      spec: { controllerName: PROVISIONING_CONTROLLER, parameters },
    },
    cause,
  );
}

function usesPlainList({ version, object }: Resource): boolean {
  const names = valueAt(object, ...PLAIN_LIST);
  return version === 'v1beta1' && isList(names) && (names.length > 0 || valueAt(object, ...STRATEGY) == null);
}

function addCheck(queue: Resource, check: CheckSettings, outcome: Outcome): void {
  const faults = wiringFaults(queue, check);
  for (const [path, message] of faults) outcome.report(RULES.wiring, queue, path, message);
  if (faults.length > 0) return;
  const { name, onFlavors = [] } = check;
  const rule = onFlavors.length > 0 ? { name, onFlavors } : { name };
  const [path, entry] = usesPlainList(queue) ? [PLAIN_LIST, name] : [STRATEGY_LIST, rule];
  outcome.edit(queue, (object) => {
    const entries = listAt(object, ...path);
    const index = entries.findIndex((each) => checkNameOf(each) === name);
    return withValue(object, [...path, index < 0 ? entries.length : index], entry);
  });
}

function wiringFaults(queue: Resource, { name, onFlavors = [] }: CheckSettings): [FieldPath, string][] {
  const at = (path: FieldPath): Json | undefined => valueAt(queue.object, ...path);
  const faults: [FieldPath, string][] = [];
  for (const [path, isRight] of [
    [['spec'], isMap],
    [STRATEGY, isMap],
    [STRATEGY_LIST, isList],
  ] as const) {
    if (at(path) == null || isRight(at(path))) continue;
    faults.push([path, `This must be a ${isRight === isMap ? 'map' : 'list'} for the check ${name} to be added.`]);
  }
  if (onFlavors.length > 0 && usesPlainList(queue)) {
    faults.push([
      PLAIN_LIST,
      `The check ${name} has onFlavors, which this list cannot hold. Use admissionChecksStrategy.`,
    ]);
  }
  const groups = ['spec', 'resourceGroups'];
  const flavors = resourceGroupsOf(queue.object).flatMap((group) => group.flavors);
  for (const flavor of onFlavors.filter((each) => !flavors.includes(each))) {
    const message = `The check ${name} has ${flavor} in onFlavors, but this queue has no such flavor. Add it, or take it off the check.`;
    faults.push([groups, message + didYouMean(flavor, flavors)]);
  }
  return faults;
}

/** v1beta2 refuses an empty strategy, so what this empties goes too. */
function withoutChecks(queue: KubeObject, isStale: (name: string) => boolean): KubeObject {
  let result = queue;
  for (const path of [PLAIN_LIST, STRATEGY_LIST]) {
    const entries = listAt(queue, ...path);
    const kept = entries.filter((entry) => !isStale(checkNameOf(entry) ?? ''));
    if (kept.length < entries.length) result = withValue(result, path, kept.length > 0 ? kept : undefined);
  }
  return result === queue || entriesOf(mapAt(result, ...STRATEGY)).length > 0
    ? result
    : withValue(result, STRATEGY, undefined);
}
