// Follows rbg v0.8.0-alpha.5, pkg/discovery/env_builder.go.
import { type Json, type JsonMap, listAt, stringAt, withValue } from '../../../lib/json';
import type { Group } from '../spec/group';
import { workloadName } from '../spec/names';
import { isStateful, type PodPart, type Role } from '../spec/role';

export const COMPONENT_INDEX = 'RBG_COMPONENT_INDEX';

const RBG = 'RBG_';
const RBG_LWP = 'RBG_LWP_';
const POD_INDEX = "metadata.labels['apps.kubernetes.io/pod-index']";
const GROUP_INDEX = "metadata.labels['leaderworkerset.sigs.k8s.io/group-index']";

const literal = (name: string, value: string): JsonMap => ({ name, value });
const fromField = (name: string, fieldPath: string): JsonMap => ({ name, valueFrom: { fieldRef: { fieldPath } } });

/** The variables that every container of a pod gets, in order. */
export function injectedEnv(group: Group, role: Role, part: PodPart): JsonMap[] {
  const groupName = literal('RBG_GROUP_NAME', group.name);
  const roleName = literal('RBG_ROLE_NAME', role.name);
  const podIndex = isStateful(role) ? [fromField('RBG_ROLE_INDEX', POD_INDEX)] : [];
  if (!role.isStandIn) return [groupName, ...podIndex, roleName];
  const component = [
    ...(part === 'worker' ? [] : [literal(COMPONENT_INDEX, '0')]),
    literal('RBG_COMPONENT_NAME', part === 'pod' ? role.name : part),
  ];
  const instance = 'RBG_ROLE_INSTANCE_NAME';
  if (part === 'pod') return [...component, groupName, ...podIndex, fromField(instance, 'metadata.name'), roleName];
  return [
    ...component,
    groupName,
    fromField('RBG_ROLE_INDEX', GROUP_INDEX),
    literal(instance, `${workloadName(group, role)}-$(RBG_ROLE_INDEX)`),
    roleName,
    // LeaderWorkerSet's webhook puts its own variables first, so these references expand.
    ...['LEADER_ADDRESS', 'WORKER_INDEX', 'GROUP_SIZE'].map((name) => literal(`RBG_LWP_${name}`, `$(LWS_${name})`)),
  ];
}

export function withEnv(container: JsonMap, injected: readonly JsonMap[], role: Role): JsonMap {
  const byName = new Map<Json, Json>();
  for (const entry of listAt(container.env)) {
    // Of two with one name the last stays, in its own place.
    const key = stringAt(entry, 'name') ?? entry;
    byName.delete(key);
    byName.set(key, entry);
  }
  for (const entry of injected) byName.delete(entry.name ?? null);
  const own = [...byName.values()];
  if (role.isStandIn) return withValue(container, ['env'], [...injected, ...own]);
  const under = (prefix: string): Json[] => own.filter((entry) => prefixOf(entry) === prefix);
  return withValue(container, ['env'], [...under(RBG), ...injected, ...under(RBG_LWP), ...under('')]);
}

/** The controller places a container's own variables by these prefixes. */
function prefixOf(entry: Json): string {
  const name = stringAt(entry, 'name') ?? '';
  return [RBG_LWP, RBG].find((prefix) => name.startsWith(prefix)) ?? '';
}
