// The controller's annotations that would do nothing: it alone obeys them, or they are misplaced or misspelt.
import type { Rule } from '../../../lib/function';
import { entriesOf, type Json, type JsonMap } from '../../../lib/json';
import { annotationsOf } from '../../../lib/kubernetes/object';
import { nearest } from '../../../lib/text';
import {
  DISABLE_EXCLUSIVE,
  EXCLUSIVE_TOPOLOGY,
  GANG_PRIORITY,
  GANG_QUEUE,
  GANG_SCHEDULING,
  GANG_TIMEOUT,
  INSTANCE_GANG,
  INSTANCE_PATTERN,
  OLD_PREFIX,
  PREFIX,
  WORKLOAD_TYPE,
} from './api';
import type { Field } from './field';
import type { GroupSpec } from './group';
import type { GroupReporter } from './reporter';
import type { Role } from './role';
import { RULES } from './rules';

type Holder = 'group' | 'role' | 'pod template';

interface Fault {
  readonly rule: Rule;
  /** Worded to follow "the annotation KEY". */
  readonly reason: string;
}

/** Where each annotation that precast obeys is read. */
const READ_ON: ReadonlyMap<string, Holder> = new Map([
  [GANG_SCHEDULING, 'group'],
  [GANG_TIMEOUT, 'group'],
  [GANG_QUEUE, 'group'],
  [GANG_PRIORITY, 'group'],
  [EXCLUSIVE_TOPOLOGY, 'group'],
  [WORKLOAD_TYPE, 'role'],
  [INSTANCE_PATTERN, 'role'],
  [DISABLE_EXCLUSIVE, 'pod template'],
]);
const LOST = [`${PREFIX}role-inplace-scheduling`, `${PREFIX}restart-trigger-policy`];
/** A pod that has one of these cannot work without the controller. */
const VITAL = ['port-allocator', 'component-discovery', 'component-depends-on'].map((name) => OLD_PREFIX + name);
const OLD_DISABLE_EXCLUSIVE = `${OLD_PREFIX}disable-exclusive-topology`;

export function checkGroupAnnotations({ annotations }: GroupSpec, reporter: GroupReporter): void {
  for (const [key, field] of annotations) {
    const fault = faultOf(key, field.value, 'group');
    if (fault) reporter.report(fault.rule, field, `On the group, the annotation ${key} ${fault.reason}.`);
  }
}

export function checkRoleAnnotations({ field, workloadField, report }: Role): void {
  for (const [key, value] of entriesOf(field.at('annotations').map)) {
    const isUnread = key === WORKLOAD_TYPE && workloadField.key !== WORKLOAD_TYPE;
    const fault = isUnread ? ignored('does nothing in v1alpha1; set workload instead') : faultOf(key, value, 'role');
    if (fault) report(fault.rule, field.at('annotations', key), `the annotation ${key} ${fault.reason}.`);
  }
}

export function checkPodAnnotations(pod: JsonMap, role: Role): void {
  for (const [key, value] of entriesOf(annotationsOf(pod))) {
    const fault = faultOf(key, value, 'pod template');
    if (fault) role.report(fault.rule, placeOf(key, role), `the pod annotation ${key} ${fault.reason}.`);
  }
}

function placeOf(podAnnotation: string, role: Role): Field {
  const written = [role.template, role.patch, role.leaderPatch, role.workerPatch]
    .map((holder) => holder.at('metadata', 'annotations', podAnnotation))
    .find((field) => field.isSet);
  return written ?? role.template.or(role.templateRef);
}

function ignored(reason: string): Fault {
  return { rule: RULES.ignored, reason };
}

function faultOf(key: string, value: Json | undefined, holder: Holder): Fault | undefined {
  if (value == null) return undefined;
  if (key === OLD_DISABLE_EXCLUSIVE) return ignored(`does nothing; put ${DISABLE_EXCLUSIVE} on the pod template`);
  if (holder === 'pod template' && VITAL.includes(key)) {
    const reason = 'needs the controller. Remove it, or leave the group to the controller with precast.dev/skip';
    return { rule: RULES.unsupported, reason };
  }
  if (LOST.includes(key)) return { rule: RULES.needsController, reason: 'needs the controller' };
  if (key === INSTANCE_GANG && value === 'true') {
    return { rule: RULES.needsController, reason: 'needs the controller; no PodGroup is made for each instance' };
  }
  return key.startsWith(PREFIX) ? unreadFault(key, holder) : undefined;
}

function unreadFault(key: string, holder: Holder): Fault | undefined {
  const home = READ_ON.get(key);
  if (home) return home === holder ? undefined : ignored(`does nothing here; put it on the ${home}`);
  const nameOf = (annotation: string): string => annotation.slice(PREFIX.length);
  const meant = nearest(nameOf(key), [...READ_ON.keys()].map(nameOf));
  return meant === undefined ? undefined : ignored(`does nothing; it looks like a misspelling of ${PREFIX}${meant}`);
}
