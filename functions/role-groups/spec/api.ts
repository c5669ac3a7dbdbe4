// The kinds, labels and annotations of the RoleBasedGroup API.
import { RBG_GROUP } from '../../../lib/kubernetes/kinds';
import type { GroupKind } from '../../../lib/kubernetes/object';

export {
  ROLE_BASED_GROUP as GROUP,
  ROLE_BASED_GROUP_SET as GROUP_SET,
  RUNTIME_PROFILE,
} from '../../../lib/kubernetes/kinds';
export const SCALING_ADAPTER: GroupKind = { group: RBG_GROUP, kind: 'RoleBasedGroupScalingAdapter' };
export const COORDINATED_POLICY: GroupKind = { group: RBG_GROUP, kind: 'CoordinatedPolicy' };

export const PREFIX = 'rbg.workloads.x-k8s.io/';
/** The prefix of every label up to v0.6 of the controller, and still of a few annotations. */
export const OLD_PREFIX = 'rolebasedgroup.workloads.x-k8s.io/';

export const GROUP_NAME_LABEL = `${PREFIX}group-name`;
export const GROUP_UID_LABEL = `${PREFIX}group-uid`;
export const ROLE_NAME_LABEL = `${PREFIX}role-name`;
export const COMPONENT_LABEL = `${PREFIX}component-name`;

export const WORKLOAD_TYPE = `${PREFIX}role-workload-type`;
export const INSTANCE_PATTERN = `${PREFIX}role-instance-pattern`;
export const EXCLUSIVE_TOPOLOGY = `${PREFIX}group-exclusive-topology`;
export const OLD_EXCLUSIVE_TOPOLOGY = `${OLD_PREFIX}exclusive-topology`;
export const DISABLE_EXCLUSIVE = `${PREFIX}role-disable-exclusive`;
export const GANG_SCHEDULING = `${PREFIX}group-gang-scheduling`;
export const GANG_TIMEOUT = `${GANG_SCHEDULING}-timeout`;
export const GANG_QUEUE = `${GANG_SCHEDULING}-volcano-queue`;
export const GANG_PRIORITY = `${GANG_SCHEDULING}-volcano-priority`;
export const INSTANCE_GANG = `${PREFIX}role-instance-gang-scheduling`;

export const WORKLOAD_API_VERSIONS = {
  Deployment: 'apps/v1',
  StatefulSet: 'apps/v1',
  LeaderWorkerSet: 'leaderworkerset.x-k8s.io/v1',
} as const;

export type RoleWorkloadKind = keyof typeof WORKLOAD_API_VERSIONS;
