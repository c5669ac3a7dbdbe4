// Follows Kubernetes 1.34, pkg/apis/rbac/validation/validation.go.
import { RBAC_GROUP } from '../../../../lib/kubernetes/kinds';
import { all, each, fields, forbid, having, isSet, oneOf, required, under, when } from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { RBAC } from '../checks/rules';
import { dnsSubdomain, is, labelSelector, pathSegment } from '../checks/values';

const rule = fields(
  { verbs: required() },
  when(
    (map) => isSet(map.nonResourceURLs),
    forbid(['apiGroups', 'resources', 'resourceNames'], 'beside nonResourceURLs'),
  ),
  when((map) => !isSet(map.nonResourceURLs), having('apiGroups', 'resources')),
);

export const role = under(
  RBAC.role,
  fields({ rules: each(all(rule, fields({}, forbid(['nonResourceURLs'], 'in a Role, only in a ClusterRole')))) }),
);

export const clusterRole = under(
  RBAC.role,
  fields({ rules: each(rule), aggregationRule: fields({ clusterRoleSelectors: required(each(labelSelector)) }) }),
);

function binding(roleKinds: readonly string[], account: Check): Check {
  const subject = fields(
    { kind: required(oneOf('ServiceAccount', 'User', 'Group')), name: required() },
    when(is('kind', 'ServiceAccount'), all(account, forbid(['apiGroup'], 'for a ServiceAccount'))),
    when(is('kind', 'User', 'Group'), fields({ apiGroup: oneOf(RBAC_GROUP) })),
  );
  const roleRef = fields({
    apiGroup: oneOf(RBAC_GROUP),
    kind: required(oneOf(...roleKinds)),
    name: required(pathSegment),
  });
  return under(RBAC.binding, fields({ roleRef: required(roleRef), subjects: each(subject) }));
}

export const roleBinding = binding(['Role', 'ClusterRole'], fields({ name: dnsSubdomain }));
export const clusterRoleBinding = binding(['ClusterRole'], fields({ name: dnsSubdomain, namespace: required() }));
