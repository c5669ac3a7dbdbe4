import { dns1035LabelFault, dnsLabelFault, dnsSubdomainFault, labelValueFault } from '../../../lib/kubernetes/names';
import type { Field } from './field';
import type { Group } from './group';
import type { GroupReporter } from './reporter';
import { hasService, type Role } from './role';
import { surgeOf } from './rollout';
import { RULES } from './rules';

const LONGEST_NAME = 63;
/** Its pods carry a label whose value is the name, a hyphen and a hash of up to ten characters. */
const LONGEST_STATEFUL_SET_NAME = 52;

function cut(name: string): string {
  return name.slice(0, LONGEST_NAME).replace(/-+$/, '');
}

export function workloadName(group: Group, role: Role): string {
  return cut(`${group.name}-${role.name}`);
}

export function serviceName(group: Group, role: Role): string {
  return cut(`s-${group.name}-${role.name}`);
}

/** Indexes a list by its elements' names, and reports a name that comes twice. */
export function byName(list: Field, noun: string, reporter: GroupReporter): Map<string, Field> {
  const index = new Map<string, Field>();
  for (const element of list.elements) {
    const name = element.at('name').text ?? '';
    if (!index.has(name)) index.set(name, element);
    else reporter.report(RULES.duplicateName, element.at('name'), `Duplicate ${noun} name "${name}"; rename one.`);
  }
  return index;
}

export function checkNames(group: Group, roles: readonly Role[], reporter: GroupReporter): void {
  const groupFault = dnsLabelFault(group.name);
  if (groupFault) {
    reporter.report(RULES.invalidName, { path: ['metadata', 'name'] }, `The group name "${group.name}" ${groupFault}.`);
    return;
  }
  for (const role of roles) {
    const fault = roleNameFault(group, role);
    if (fault) role.report(RULES.invalidName, role.field.at('name'), `${fault}. Rename the group or the role.`);
  }
}

function roleNameFault(group: Group, role: Role): string | undefined {
  const workload = workloadName(group, role);
  const service = serviceName(group, role);
  const workloadFault = workloadNameFault(workload, role);
  if (workloadFault) return `the ${role.kind} name "${workload}" ${workloadFault}`;
  const serviceFault = hasService(role) ? dns1035LabelFault(service) : undefined;
  if (serviceFault) return `the Service name "${service}" ${serviceFault}`;
  const labelFault = labelValueFault(role.name);
  return labelFault && `the name is also a label value, and as such ${labelFault}`;
}

function workloadNameFault(name: string, role: Role): string | undefined {
  if (role.kind === 'Deployment') return dnsSubdomainFault(name);
  const hasGroups = role.kind === 'LeaderWorkerSet';
  // The workers of each group are a StatefulSet named after the group's index.
  const suffix = hasGroups ? `-${Math.max(0, role.replicas + surgeOf(role) - 1)}` : '';
  const limit = LONGEST_STATEFUL_SET_NAME - suffix.length;
  if (name.length > limit) {
    return `has ${name.length} characters; past the limit of ${limit} its pods cannot be created`;
  }
  return hasGroups ? dns1035LabelFault(name) : dnsLabelFault(name);
}
