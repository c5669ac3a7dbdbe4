// One group or set, from its source to its objects.
import type { Generated } from '../../lib/engine/outcome';
import { describe } from '../../lib/engine/resource';
import { formatPath } from '../../lib/field-path';
import { canonicalJson, stringAt } from '../../lib/json';
import { MEBIBYTE } from '../../lib/limits';
import { groupNamed } from './group';
import { checkNames } from './names';
import { groupObjects } from './objects';
import { type Plan, planGroups, type Run } from './plan';
import { checkHostNames } from './pods/references';
import type { Reporter } from './reporter';
import { RULES } from './rules';
import { checkShape } from './shape';

const MOST_SET_MEBIBYTES = 32;

/** The objects generated so far in a run, by namespace, kind and name. */
export type Claims = Map<string, { readonly generated: Generated; readonly reporter: Reporter }>;

/** All of a source's objects or, after a fatal finding, none. */
export function expand(reporter: Reporter, run: Run, claims: Claims): Generated[] {
  const root = checkShape(reporter);
  if (!root) return [];
  const plan = planGroups(root, reporter, run);
  const namespace = reporter.source.namespace || run.view.defaultNamespace;
  const groups: Generated[][] = [];
  for (const name of plan.names) {
    const group = groupNamed(name, namespace);
    checkNames(
      group,
      plan.roles.map(({ role }) => role),
      reporter,
    );
    if (reporter.hasFailed()) return [];
    checkHostNames(group, plan.roles);
    const objects = groupObjects(group, plan, reporter);
    for (const generated of objects) claim(generated, reporter, claims);
    if (groups.length === 0) checkSetSize(objects, plan, reporter);
    groups.push(objects);
  }
  return reporter.hasFailed() ? [] : groups.flat();
}

function checkSetSize(objects: readonly Generated[], { names }: Plan, reporter: Reporter): void {
  if (names.length < 2) return;
  const size = names.length * canonicalJson(objects.map(({ object }) => object)).length;
  if (size <= MOST_SET_MEBIBYTES * MEBIBYTE) return;
  const message = `The set's objects would pass the limit of ${MOST_SET_MEBIBYTES} MiB; use fewer replicas.`;
  reporter.report(RULES.limit, { path: ['spec', 'replicas'] }, message);
}

/** The engine finds clashes too, but cannot say which roles to rename. */
function claim(generated: Generated, reporter: Reporter, claims: Claims): void {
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
