// Whoever can create a request can buy machines. This sees only the bindings in git.
import { entryFor } from '../../lib/collections';
import type { Outcome, Resource, View } from '../../lib/function';
import { type Json, listAt, stringAt } from '../../lib/json';
import { effectiveNamespace } from '../../lib/kubernetes/identity';
import {
  CLUSTER_ROLE,
  CLUSTER_ROLE_BINDING,
  PROVISIONING_REQUEST,
  ROLE,
  ROLE_BINDING,
} from '../../lib/kubernetes/kinds';
import { labelsOf } from '../../lib/kubernetes/object';
import { matches, parseSelector } from '../../lib/kubernetes/selector';
import { lazy } from '../../lib/lazy';
import { accountOf, autoscalersIn } from './autoscalers';
import { PLURAL } from './crd';
import { RULES } from './rules';
import type { ProvisioningSettings } from './settings';
import { parseSubjects, spell } from './subject';

const EVERYONE = ['Group:system:authenticated', 'Group:system:unauthenticated', 'Group:system:serviceaccounts'];

export function checkCreators(view: View, settings: ProvisioningSettings, outcome: Outcome): void {
  const clusterRoles = lazy(() => grantingClusterRoles(view));
  const roles = new Map<Resource, boolean>();
  const grants = (binding: Resource, name: string): boolean => {
    if (stringAt(binding.object, 'roleRef', 'kind') !== ROLE.kind) return clusterRoles().has(name);
    const role = view.known.get(ROLE, name, binding.namespace);
    return role !== undefined && entryFor(roles, role, () => grantsCreate(role));
  };
  const allowed = lazy(() => allowedSubjects(view, settings));
  for (const binding of [...view.items.list(CLUSTER_ROLE_BINDING), ...view.items.list(ROLE_BINDING)]) {
    const role = stringAt(binding.object, 'roleRef', 'name') ?? '';
    if (!grants(binding, role)) continue;
    for (const [index, written] of listAt(binding.object, 'subjects').entries()) {
      const subject = spellingOf(written, binding);
      const fact = `The role ${role} lets ${subject} create ${PLURAL}, and so buy nodes`;
      if (settings.allowedCreators && !allowed().has(subject)) {
        const message = `${fact}, but allowedCreators does not list it. Remove it, or have it listed.`;
        outcome.report(RULES.creatorNotAllowed, binding, ['subjects', index], message);
      } else if (!settings.allowedCreators && EVERYONE.includes(subject)) {
        outcome.report(RULES.anyoneCanCreate, binding, ['subjects', index], `${fact}. Bind it to a narrower group.`);
      }
    }
  }
}

function allowedSubjects(view: View, { allowedCreators, subjects }: ProvisioningSettings): Set<string> {
  const autoscalers = [...autoscalersIn(view.known).map(accountOf), ...parseSubjects(subjects)];
  return new Set([...parseSubjects(allowedCreators), ...autoscalers].map(spell));
}

function spellingOf(subject: Json, binding: Resource): string {
  const namespace = stringAt(subject, 'namespace') || effectiveNamespace(binding);
  return spell({ kind: stringAt(subject, 'kind') ?? '', namespace, name: stringAt(subject, 'name') ?? '' });
}

/** A rule with resourceNames counts too: server-side apply creates an object by name. */
function grantsCreate(role: Resource): boolean {
  const covers = (rule: Json, field: string, wanted: string): boolean =>
    listAt(rule, field).some((value) => value === wanted || value === '*');
  return listAt(role.object, 'rules').some(
    (rule) =>
      covers(rule, 'apiGroups', PROVISIONING_REQUEST.group) &&
      covers(rule, 'resources', PLURAL) &&
      covers(rule, 'verbs', 'create'),
  );
}

/** The names of the ClusterRoles that grant it themselves, or gather one that does. */
function grantingClusterRoles(view: View): Set<string> {
  const roles = view.known.list(CLUSTER_ROLE);
  const granting = new Set(roles.filter(grantsCreate));
  const gatherers = roles
    .map((role) => ({
      role,
      selectors: listAt(role.object, 'aggregationRule', 'clusterRoleSelectors').map(parseSelector),
    }))
    .filter(({ selectors }) => selectors.length > 0);
  // A Set's iterator also visits what is added on the way.
  for (const gathered of granting) {
    for (const { role, selectors } of gatherers) {
      if (selectors.some((selector) => matches(selector, labelsOf(gathered.object)))) granting.add(role);
    }
  }
  return new Set([...granting].map(({ name }) => name));
}
