import { listAt } from '../../../../lib/json';
import {
  all,
  distinct,
  each,
  evenIfEmpty,
  fields,
  forbid,
  having,
  matching,
  oneOf,
  range,
  refuse,
  required,
  when,
} from '../checks';
import type { Check } from '../place';
import { is, isNot, relativePath } from '../values';

const userOrGroupId = range(0, 2 ** 31 - 1);
const SYSCTL = /^(?=.{1,253}$)([a-z\d]([-\w]*[a-z\d])?[./])*[a-z\d]([-\w]*[a-z\d])?$/;

const profile = fields(
  { type: required(oneOf('Localhost', 'RuntimeDefault', 'Unconfined')) },
  when(is('type', 'RuntimeDefault', 'Unconfined'), forbid(['localhostProfile'], 'unless the type is Localhost')),
  refuse(
    (map) => map.type === 'Localhost' && map.localhostProfile === undefined,
    'The type Localhost needs a localhostProfile.',
    'localhostProfile',
  ),
);

const SHARED = {
  runAsUser: userOrGroupId,
  runAsGroup: userOrGroupId,
  seccompProfile: all(profile, fields({ localhostProfile: relativePath })),
  appArmorProfile: all(
    profile,
    fields(
      {},
      when(
        is('type', 'Localhost'),
        fields({ localhostProfile: evenIfEmpty(matching('profile', /^\S(.*\S)?$/, 'may not be empty or padded')) }),
      ),
    ),
  ),
};

export const containerSecurity: Check = fields(
  { ...SHARED, procMount: evenIfEmpty(oneOf('Default', 'Unmasked')) },
  when(
    isNot('allowPrivilegeEscalation', true, undefined),
    refuse(
      (context) => context.privileged === true || listAt(context, 'capabilities', 'add').includes('CAP_SYS_ADMIN'),
      'allowPrivilegeEscalation cannot be false in a container that is privileged or adds CAP_SYS_ADMIN.',
      'allowPrivilegeEscalation',
    ),
  ),
);

export const podSecurity: Check = fields({
  ...SHARED,
  fsGroup: userOrGroupId,
  supplementalGroups: each(userOrGroupId),
  fsGroupChangePolicy: evenIfEmpty(oneOf('Always', 'OnRootMismatch')),
  supplementalGroupsPolicy: evenIfEmpty(oneOf('Merge', 'Strict')),
  seLinuxChangePolicy: evenIfEmpty(oneOf('MountOption', 'Recursive')),
  sysctls: each(
    all(having('name'), fields({ name: matching('sysctl', SYSCTL, 'must be lower-case words joined by "." or "/"') })),
    distinct('name'),
  ),
});
