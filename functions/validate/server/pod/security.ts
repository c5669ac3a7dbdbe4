// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import { type JsonMap, listAt, mapAt, stringAt } from '../../../../lib/json';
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
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { is, isNot, relativePath } from '../checks/values';
import { forEachContainer } from './references';

const userOrGroupId = range(0, 2 ** 31 - 1);
const SYSCTL = /^(?=.{1,253}$)([a-z\d]([-_a-z\d]*[a-z\d])?[./])*[a-z\d]([-_a-z\d]*[a-z\d])?$/;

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

const LINUX_ONLY = [
  'allowPrivilegeEscalation',
  'appArmorProfile',
  'capabilities',
  'fsGroup',
  'fsGroupChangePolicy',
  'privileged',
  'procMount',
  'readOnlyRootFilesystem',
  'runAsGroup',
  'runAsUser',
  'seccompProfile',
  'seLinuxChangePolicy',
  'seLinuxOptions',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'sysctls',
];

function onEveryContext(check: Check<JsonMap>): Check<JsonMap> {
  const onHolder = fields({ securityContext: fields({}, check) });
  return (spec, at) => {
    onHolder(spec, at);
    forEachContainer(spec, at, onHolder);
  };
}

const runsOn = (name: string) => (spec: JsonMap) => stringAt(spec.os, 'name') === name;

/** Rules that relate the security contexts to the rest of the pod. */
export const securitySuitsPod = all(
  when(runsOn('windows'), onEveryContext(forbid(LINUX_ONLY, 'in a Windows pod'))),
  when(runsOn('linux'), onEveryContext(forbid(['windowsOptions'], 'in a Linux pod'))),
  (spec, at) => {
    if (spec.hostUsers === false) return;
    forEachContainer(spec, at, ({ securityContext }) => {
      if (mapAt(securityContext).procMount === 'Unmasked') {
        at.report('An Unmasked procMount needs hostUsers: false.', 'securityContext', 'procMount');
      }
    });
  },
  refuse(
    (spec) =>
      spec.hostNetwork === true &&
      listAt(spec, 'securityContext', 'sysctls').some((each) => /^net[./]/.test(stringAt(each, 'name') ?? '')),
    'A pod with hostNetwork cannot set a network sysctl.',
    'securityContext',
    'sysctls',
  ),
);
