// All the work that does not depend on a group's name, so that a set does it once.
import type { View } from '../../lib/engine/view';
import { checkGroupAnnotations } from './annotations';
import { type Ordering, orderRoles } from './dependencies';
import type { Field } from './field';
import { type Gang, readGang } from './gang';
import { type GroupSpec, readGroupSpec } from './group';
import { byName } from './names';
import type { PlannedRole } from './planned-role';
import { checkWorkerIndex } from './pods/references';
import { readRuntimes } from './pods/runtimes';
import { readTopologyKey } from './pods/topology';
import type { Reporter } from './reporter';
import { readRole } from './role';
import { checkRole } from './role-checks';
import { checkRollout } from './rollout';
import { RULES } from './rules';
import type { RoleGroupsSettings } from './settings';
import type { Compiler } from './templates/compiler';
import { renderPods, startRendering } from './templates/rendering';

/** What all the groups of one run share. */
export interface Run {
  readonly view: View;
  readonly settings: RoleGroupsSettings;
  readonly compiler: Compiler;
}

export interface Plan extends GroupSpec {
  readonly roles: readonly PlannedRole[];
  readonly ordering: Ordering;
  readonly gang: Gang | undefined;
  readonly topologyKey: string | undefined;
}

/** Reports all that it finds. The plan is whole only if the reporter has not failed. */
export function planGroups(root: Field, reporter: Reporter, { view, settings, compiler }: Run): Plan {
  const group = readGroupSpec(root, reporter);
  checkGroup(group, reporter);
  const rendering = startRendering(group.spec.at('roleTemplates'), compiler, reporter);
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
    ...group,
    roles: planned,
    ordering: orderRoles(named, group, reporter),
    gang: readGang(group, roles, settings.schedulerName, reporter),
    topologyKey: readTopologyKey(group, reporter),
  };
}

function checkGroup(group: GroupSpec, reporter: Reporter): void {
  const coordination = group.spec.at('coordination');
  if (coordination.at(0).isSet) {
    const message = 'coordination needs the controller; each role is updated and scaled by itself.';
    reporter.report(RULES.needsController, coordination, message);
  }
  checkGroupAnnotations(group, reporter);
}
