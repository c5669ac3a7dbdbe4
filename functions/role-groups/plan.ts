// All the work that does not depend on a group's name, so that a set does it once.
import type { View } from '../../lib/function';
import type { Placement, PlannedRole } from './pods/injection';
import { checkWorkerIndex } from './pods/references';
import { readRuntimes } from './pods/runtimes';
import { readTopologyKey } from './pods/topology';
import { checkRole } from './role-checks';
import { checkGroupAnnotations } from './spec/annotations';
import { type Ordering, orderRoles } from './spec/dependencies';
import type { Field } from './spec/field';
import { readGang } from './spec/gang';
import { type GroupSpec, readGroupSpec } from './spec/group';
import { byName } from './spec/names';
import type { GroupReporter } from './spec/reporter';
import { readRole } from './spec/role';
import { checkRollout } from './spec/rollout';
import { RULES } from './spec/rules';
import type { RoleGroupsSettings } from './spec/settings';
import type { Compiler } from './templates/pass';
import { renderPods, startRendering } from './templates/rendering';

/** What all the groups of one run share. */
export interface RunContext {
  readonly view: View;
  readonly settings: RoleGroupsSettings;
  readonly compiler: Compiler;
}

export interface GroupPlan extends GroupSpec, Placement {
  readonly roles: readonly PlannedRole[];
  readonly ordering: Ordering;
}

/** Reports all that it finds. The plan is whole only if the reporter has not failed. */
export function planGroups(root: Field, reporter: GroupReporter, { view, settings, compiler }: RunContext): GroupPlan {
  const group = readGroupSpec(root, reporter);
  checkGroup(group, reporter);
  const rendering = startRendering(group.spec, compiler, reporter);
  const fields = byName(group.spec.at('roles'), 'role', reporter);
  const named = new Map([...fields].map(([name, field]) => [name, readRole(field, reporter)]));
  const roles = [...named.values()].filter((role) => role !== undefined);
  const planned = roles.map((role) => ({
    role,
    pods: renderPods(role, rendering),
    runtimes: readRuntimes(role, view),
  }));
  for (const each of planned) {
    checkRole(each);
    checkRollout(each.role);
    checkWorkerIndex(each);
  }
  return {
    roles: planned,
    ordering: orderRoles(named, group, reporter),
    gang: readGang(group, roles, settings.schedulerName, reporter),
    topologyKey: readTopologyKey(group, reporter),
    // Last: to add to a spread would give each plan a hidden class of its own.
    ...group,
  };
}

function checkGroup(group: GroupSpec, reporter: GroupReporter): void {
  const coordination = group.spec.at('coordination');
  if (coordination.at(0).isSet) {
    const message = 'coordination needs the controller; each role is updated and scaled by itself.';
    reporter.report(RULES.needsController, coordination, message);
  }
  checkGroupAnnotations(group, reporter);
}
