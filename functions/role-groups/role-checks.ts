// Settings of a role that the cluster would refuse, or that would be lost without a word.
import type { PlannedRole } from './pods/injection';
import { checkPodAnnotations, checkRoleAnnotations } from './spec/annotations';
import type { Role } from './spec/role';
import { RULES } from './spec/rules';

const MOST_LEADER_WORKER_GROUPS = 1_000_000;
const MOST_LEADER_WORKER_PODS = 2_147_483_647;
const SUBGROUP_TOPOLOGY = 'leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology';

export function checkRole({ role, pods }: PlannedRole): void {
  const { field, report } = role;
  if (role.patch.isSet && !role.templateRef.isSet) {
    report(RULES.ignored, role.patch, 'templatePatch is ignored without templateRef. Put its changes in the template.');
  }
  if (field.at('scalingAdapter', 'enable').value === true) {
    const message = `scalingAdapter needs the controller, so no adapter is made. Point the autoscaler at the ${role.kind}.`;
    report(RULES.needsController, field.at('scalingAdapter', 'enable'), message);
  }
  if (role.kind === 'LeaderWorkerSet') checkLeaderWorkerSet(role);
  else checkSinglePods(role);
  checkLeaderWorkerBlock(role);
  checkRoleAnnotations(role);
  for (const { template } of pods) checkPodAnnotations(template, role);
}

function checkLeaderWorkerSet({ field, report, replicas, size }: Role): void {
  if (replicas > MOST_LEADER_WORKER_GROUPS || replicas * size > MOST_LEADER_WORKER_PODS) {
    const limits = `${MOST_LEADER_WORKER_GROUPS} replicas, and replicas times size of ${MOST_LEADER_WORKER_PODS}`;
    report(RULES.invalidSpec, field.at('replicas'), `a LeaderWorkerSet allows at most ${limits}.`);
  }
  const subgroups = field.at('annotations', SUBGROUP_TOPOLOGY);
  if (subgroups.isSet) {
    const message = `${SUBGROUP_TOPOLOGY} requires a subGroupSize, which a role cannot set. Remove it.`;
    report(RULES.invalidSpec, subgroups, message);
  }
  if (field.at('minReadySeconds').number) {
    const message = 'a LeaderWorkerSet has no minReadySeconds, so it is dropped.';
    report(RULES.needsController, field.at('minReadySeconds'), message);
  }
  if (field.at('podManagementPolicy').text === 'OrderedReady') {
    const message = 'a LeaderWorkerSet has no OrderedReady policy, so its groups start together.';
    report(RULES.needsController, field.at('podManagementPolicy'), message);
  }
}

function checkSinglePods({ field, report, kind, isStandIn, leaderWorker }: Role): void {
  if (leaderWorker.isSet) {
    const message = `${leaderWorker.key} is for a LeaderWorkerSet; its size and patches are ignored on a ${kind}.`;
    report(RULES.ignored, leaderWorker, message);
  }
  if (kind === 'Deployment' && !isStandIn && field.at('minReadySeconds').number) {
    const message = 'minReadySeconds does not reach a Deployment that the role names itself.';
    report(RULES.noEffect, field.at('minReadySeconds'), message);
  }
  if (field.at('podManagementPolicy').text === 'OrderedReady' && !(isStandIn && kind === 'StatefulSet')) {
    const message = `OrderedReady has no effect here; the pods of this ${kind} start together.`;
    report(RULES.noEffect, field.at('podManagementPolicy'), message);
  }
}

function checkLeaderWorkerBlock({ leaderWorker, isStandIn, report }: Role): void {
  const selection = leaderWorker.at('sharedServiceSelection');
  if (selection.text === 'LeaderOnly' && !isStandIn) {
    const message = 'sharedServiceSelection: LeaderOnly needs the default workload. Remove it, or the workload type.';
    report(RULES.invalidSpec, selection, message);
  }
  for (const key of ['baseDelaySeconds', 'maxDelaySeconds']) {
    const delay = leaderWorker.at('restartPolicyConfig', key);
    if (delay.isSet) {
      const message = `restartPolicyConfig.${key} needs the controller; a group restarts at once.`;
      report(RULES.needsController, delay, message);
    }
  }
}
