// One group or set, from its source to its objects.
import { formatPath } from '../../lib/field-path';
import type { Generated } from '../../lib/function';
import { canonicalJson, stringAt } from '../../lib/json';
import { describe } from '../../lib/kubernetes/identity';
import { MEBIBYTE } from '../../lib/limits';
import { groupObjects } from './objects';
import { type GroupPlan, planGroups, type RunContext } from './plan';
import { checkHostNames } from './pods/references';
import { groupNamed } from './spec/group';
import { checkNames } from './spec/names';
import type { GroupReporter } from './spec/reporter';
import { RULES } from './spec/rules';
import { checkShape } from './spec/shape';

const MOST_SET_MEBIBYTES = 32;

/** The objects generated so far in a run, by namespace, kind and name. */
export type Claims = Map<string, { readonly generated: Generated; readonly reporter: GroupReporter }>;

/** All of a source's objects or, after a fatal finding, none. */
export function expand(reporter: GroupReporter, run: RunContext, claims: Claims): Generated[] {
  const root = checkShape(reporter);
  if (!root) return [];
  const plan = planGroups(root, reporter, run);
  const namespace = reporter.source.namespace || run.view.defaultNamespace;
  const roles = plan.roles.map(({ role }) => role);
  const groups: Generated[][] = [];
  for (const name of plan.names) {
    const group = groupNamed(name, namespace);
    checkNames(group, roles, reporter);
    if (reporter.hasFailed()) return [];
    checkHostNames(group, plan.roles);
    const objects = groupObjects(group, plan, reporter);
    for (const generated of objects) claim(generated, reporter, claims);
    if (groups.length === 0) checkSetSize(objects, plan, reporter);
    groups.push(objects);
  }
  return reporter.hasFailed() ? [] : groups.flat();
}

function checkSetSize(objects: readonly Generated[], { names }: GroupPlan, reporter: GroupReporter): void {
  if (names.length < 2) return;
  const size = names.length * canonicalJson(objects.map(({ object }) => object)).length;
  if (size <= MOST_SET_MEBIBYTES * MEBIBYTE) return;
  const message = `The set's objects would pass the limit of ${MOST_SET_MEBIBYTES} MiB; use fewer replicas.`;
  reporter.report(RULES.limit, { path: ['spec', 'replicas'] }, message);
}

/** The engine finds clashes too, but cannot say which roles to rename. */
function claim(generated: Generated, reporter: GroupReporter, claims: Claims): void {
  const { apiVersion, kind, metadata } = generated.object;
  const key = `${metadata.namespace ?? 'default'}/${apiVersion}/${kind}/${metadata.name ?? ''}`;
  const earlier = claims.get(key);
  const later = { generated, reporter };
  if (!earlier) {
    claims.set(key, later);
    return;
  }
  const makers = [earlier, later].map(({ generated: { path = [] }, reporter: { source } }) => {
    const role = stringAt(source.object, ...path, 'name');
    return `${role === undefined ? formatPath(path) : `role "${role}"`} of ${describe(source)}`;
  });
  const message = `The ${kind} ${metadata.name ?? ''} would be made twice, by ${makers.join(' and by ')}. Names are cut to 63 characters; rename one.`;
  reporter.report(RULES.duplicateName, { path: generated.path ?? [] }, message);
  if (earlier.reporter !== reporter) {
    earlier.reporter.report(RULES.duplicateName, { path: earlier.generated.path ?? [] }, message);
  }
}
