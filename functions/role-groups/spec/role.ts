// Reads a role of either API version into one model.
// Follows rbg v0.8.0-alpha.5, api/workloads/{v1alpha1,v1alpha2}/rolebasedgroup_types.go.
import { RBG_GROUP } from '../../../lib/kubernetes/kinds';
import { listInWords } from '../../../lib/text';
import { INSTANCE_PATTERN, WORKLOAD_API_VERSIONS, WORKLOAD_TYPE, type RoleWorkloadKind } from './api';
import type { Field } from './field';
import type { ReportOnRole, GroupReporter } from './reporter';
import { RULES } from './rules';

export interface Role extends Layout {
  readonly name: string;
  readonly field: Field;
  readonly report: ReportOnRole;
  readonly kind: RoleWorkloadKind;
  /** It stands in for a RoleInstanceSet, which only the controller can run, and keeps that kind's env and Service. */
  readonly isStandIn: boolean;
  readonly replicas: number;
  /** Pods for each replica. */
  readonly size: number;
}

/** Where each version keeps what both have. */
interface Layout {
  readonly template: Field;
  readonly templateRef: Field;
  readonly patch: Field;
  readonly leaderWorker: Field;
  readonly leaderPatch: Field;
  readonly workerPatch: Field;
  readonly restartPolicy: Field;
  readonly components: Field;
  readonly workloadField: Field;
  /** `apiVersion/kind`. */
  readonly workloadType: string;
}

export type PodPart = 'pod' | 'leader' | 'worker';

const DEFAULT_WORKLOAD_TYPE = `${RBG_GROUP}/v1alpha2/RoleInstanceSet`;
const INSTANCE_SET_TYPES = [DEFAULT_WORKLOAD_TYPE, `${RBG_GROUP}/v1alpha1/RoleInstanceSet`];
const KINDS = new Map(
  Object.entries(WORKLOAD_API_VERSIONS).map(([kind, api]) => [`${api}/${kind}`, kind as RoleWorkloadKind]),
);

/** Undefined if the role cannot become a workload, which has been reported. */
export function readRole(field: Field, reporter: GroupReporter): Role | undefined {
  const name = field.at('name').text ?? '';
  const report = reporter.forRole(name);
  const layout = reporter.source.version === 'v1alpha1' ? v1alpha1Layout(field) : v1alpha2Layout(field);
  if (layout.components.isSet && !isEmptyList(layout.components)) {
    const advice = 'Make each component a role, or leave the group to the controller with precast.dev/skip.';
    report(RULES.unsupported, layout.components, `${layout.components.key} needs the controller. ${advice}`);
    return undefined;
  }
  const isStandIn = INSTANCE_SET_TYPES.includes(layout.workloadType);
  const kind = isStandIn ? standInKind(field, layout, report) : KINDS.get(layout.workloadType);
  if (!kind) {
    const known = listInWords([...KINDS.keys()], 'or');
    const message = `the workload ${layout.workloadType} is not supported; use ${known}.`;
    report(RULES.unsupported, layout.workloadField, message);
    return undefined;
  }
  const size = kind === 'LeaderWorkerSet' ? (layout.leaderWorker.at('size').number ?? 1) : 1;
  // The spread comes last: to add to it would give each role a hidden class of its own.
  const role = { name, field, report, kind, isStandIn, size, replicas: field.at('replicas').number ?? 1, ...layout };
  return hasOneTemplate(role) ? role : undefined;
}

function isEmptyList({ value }: Field): boolean {
  return Array.isArray(value) && value.length === 0;
}

function v1alpha1Layout(role: Field): Layout {
  const workload = role.at('workload');
  const leaderWorker = role.at('leaderWorkerSet');
  return {
    template: role.at('template'),
    templateRef: role.at('templateRef'),
    patch: role.at('templatePatch'),
    leaderWorker,
    leaderPatch: leaderWorker.at('patchLeaderTemplate'),
    workerPatch: leaderWorker.at('patchWorkerTemplate'),
    restartPolicy: role.at('restartPolicy'),
    components: role.at('components'),
    workloadField: workload,
    workloadType: `${workload.at('apiVersion').text ?? 'apps/v1'}/${workload.at('kind').text ?? 'StatefulSet'}`,
  };
}

function v1alpha2Layout(role: Field): Layout {
  const workload = role.at('annotations', WORKLOAD_TYPE);
  const leaderWorker = role.at('leaderWorkerPattern');
  const pattern = leaderWorker.or(role.at('standalonePattern'));
  return {
    template: pattern.at('template'),
    templateRef: pattern.at('templateRef'),
    patch: pattern.at('templateRef', 'patch'),
    leaderWorker,
    leaderPatch: leaderWorker.at('leaderTemplatePatch'),
    workerPatch: leaderWorker.at('workerTemplatePatch'),
    restartPolicy: leaderWorker.at('restartPolicyConfig', 'type').or(leaderWorker.at('restartPolicy')),
    components: role.at('customComponentsPattern'),
    workloadField: workload,
    workloadType: workload.text || DEFAULT_WORKLOAD_TYPE,
  };
}

function standInKind(role: Field, { leaderWorker }: Layout, report: ReportOnRole): RoleWorkloadKind {
  const pattern = role.at('annotations', INSTANCE_PATTERN);
  if (pattern.text && pattern.text !== 'Stateless' && pattern.text !== 'Stateful') {
    report(RULES.invalidSpec, pattern, `${INSTANCE_PATTERN} must be Stateful or Stateless, not "${pattern.text}".`);
  }
  if (leaderWorker.isSet) return 'LeaderWorkerSet';
  return pattern.text === 'Stateless' ? 'Deployment' : 'StatefulSet';
}

function hasOneTemplate({ field, leaderWorker, template, templateRef, report }: Role): boolean {
  if (leaderWorker.isSet && field.at('standalonePattern').isSet) {
    report(RULES.invalidSpec, leaderWorker, 'it has both standalonePattern and leaderWorkerPattern; keep one.');
    return false;
  }
  if (template.isSet !== templateRef.isSet) return true;
  const fault = template.isSet
    ? 'both template and templateRef; keep one'
    : 'neither template nor templateRef; add one';
  report(RULES.invalidSpec, templateRef, `it has ${fault}.`);
  return false;
}

export function isStateful(role: Role): boolean {
  return role.kind !== 'Deployment';
}

export function hasService(role: Role): boolean {
  return role.isStandIn || role.kind === 'StatefulSet';
}
