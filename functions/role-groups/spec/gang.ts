// Gang scheduling: one PodGroup for all the pods of a group. Follows rbg v0.8.0-alpha.5, pkg/scheduler.
import type { JsonMap } from '../../../lib/json';
import { GANG_PRIORITY, GANG_QUEUE, GANG_SCHEDULING, GANG_TIMEOUT, INSTANCE_GANG } from './api';
import type { Field } from './field';
import type { Group, GroupSpec } from './group';
import type { GroupReporter } from './reporter';
import type { Role } from './role';
import { RULES } from './rules';
import type { Scheduler } from './settings';

const DEFAULT_TIMEOUT_SECONDS = 60;

const SCHEDULERS = {
  'scheduler-plugins': {
    apiVersion: 'scheduling.x-k8s.io/v1alpha1',
    prefix: 'scheduling.x-k8s.io/',
    policyKey: 'kubeScheduling',
    annotations: [GANG_TIMEOUT],
  },
  volcano: {
    apiVersion: 'scheduling.volcano.sh/v1beta1',
    prefix: 'volcano.sh/',
    policyKey: 'volcanoScheduling',
    annotations: [GANG_QUEUE, GANG_PRIORITY],
  },
} as const;

export interface Gang {
  readonly scheduler: Scheduler;
  /** What turned it on. */
  readonly field: Field;
  readonly apiVersion: string;
  readonly annotations: JsonMap;
  readonly spec: JsonMap;
}

export function readGang(
  group: GroupSpec,
  roles: readonly Role[],
  chosen: Scheduler | undefined,
  reporter: GroupReporter,
): Gang | undefined {
  const field = gangSwitch(group, reporter);
  if (!field) return undefined;
  const scheduler = schedulerOf(group, chosen, reporter);
  const { apiVersion, prefix } = SCHEDULERS[scheduler];
  const dependent = roles.find((role) => role.field.at('dependencies', 0).isSet);
  if (dependent) {
    const risk = 'minMember counts pods that are created only once the first ones are ready, so none may start';
    const message = `it has dependencies, and the group has gang scheduling. ${risk}. Drop one of the two.`;
    dependent.report(RULES.ordering, field, message);
  }
  const copied = [...group.annotations].filter(([key]) => key.startsWith(prefix));
  const minMember = roles.reduce((sum, role) => sum + role.replicas * role.size, 0);
  const spec = { minMember, ...(scheduler === 'volcano' ? volcanoFields(group) : pluginFields(group, reporter)) };
  return {
    scheduler,
    field,
    apiVersion,
    spec,
    annotations: Object.fromEntries(copied.map(([key, { value }]) => [key, value])),
  };
}

function gangSwitch({ annotations, spec }: GroupSpec, reporter: GroupReporter): Field | undefined {
  const annotation = annotations.get(GANG_SCHEDULING);
  const perInstance = annotations.get(INSTANCE_GANG);
  if (annotation && annotation.text !== 'true' && annotation.text !== 'false') {
    reporter.report(RULES.ignored, annotation, `Only the value "true" turns on ${GANG_SCHEDULING}.`);
  }
  const field = annotation?.text === 'true' ? annotation : spec.at('podGroupPolicy');
  if (perInstance?.text === 'true' && field.isSet) {
    const message = `${GANG_SCHEDULING} and ${INSTANCE_GANG} exclude each other; keep one.`;
    reporter.report(RULES.invalidSpec, perInstance, message);
  }
  return field.isSet ? field : undefined;
}

function schedulerOf(
  { spec, annotations }: GroupSpec,
  chosen: Scheduler | undefined,
  reporter: GroupReporter,
): Scheduler {
  const policy = spec.at('podGroupPolicy');
  const scheduler = chosen ?? (policy.at(SCHEDULERS.volcano.policyKey).isSet ? 'volcano' : 'scheduler-plugins');
  const other = SCHEDULERS[scheduler === 'volcano' ? 'scheduler-plugins' : 'volcano'];
  for (const unread of [policy.at(other.policyKey), ...other.annotations.map((key) => annotations.get(key))]) {
    if (!unread?.isSet) continue;
    const message = `${unread.key} is ignored, because the PodGroup is for ${scheduler}. See the schedulerName setting.`;
    reporter.report(RULES.ignored, unread, message);
  }
  return scheduler;
}

function pluginFields({ annotations, spec }: GroupSpec, reporter: GroupReporter): JsonMap {
  const timeout = annotations.get(GANG_TIMEOUT);
  if (timeout && !/^\d{1,9}$/.test(timeout.text ?? '')) {
    const message = `${timeout.key} must be a number of seconds, not "${timeout.text ?? ''}".`;
    reporter.report(RULES.invalidSpec, timeout, message);
  }
  const policy = spec.at('podGroupPolicy', 'kubeScheduling', 'scheduleTimeoutSeconds');
  return { scheduleTimeoutSeconds: Number(timeout?.text ?? policy.number ?? DEFAULT_TIMEOUT_SECONDS) };
}

function volcanoFields({ annotations, spec }: GroupSpec): JsonMap {
  const setting = (annotation: string, key: string): string | undefined =>
    annotations.get(annotation)?.text || spec.at('podGroupPolicy', 'volcanoScheduling', key).text || undefined;
  return { queue: setting(GANG_QUEUE, 'queue'), priorityClassName: setting(GANG_PRIORITY, 'priorityClassName') };
}

/** What makes a pod a member. scheduler-plugins reads the second label; the controller sets only the first. */
export function gangMarks(gang: Gang | undefined, { name }: Group): { labels?: JsonMap; annotations?: JsonMap } {
  if (!gang) return {};
  if (gang.scheduler === 'volcano') return { annotations: { 'scheduling.k8s.io/group-name': name } };
  return { labels: { 'pod-group.scheduling.sigs.k8s.io/name': name, 'scheduling.x-k8s.io/pod-group': name } };
}
