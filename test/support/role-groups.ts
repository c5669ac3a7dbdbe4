// Builders for RoleBasedGroups, and a run of role-groups with its results in a form that is easy to compare.
import { runFunction } from './precast';

export const P = 'rbg.workloads.x-k8s.io/';
export const OLD = 'rolebasedgroup.workloads.x-k8s.io/';
export const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };
export const LEADER_WORKER_SET = { apiVersion: 'leaderworkerset.x-k8s.io/v1', kind: 'LeaderWorkerSet' };

export const pod = (container = {}, metadata = undefined) => ({
  metadata,
  spec: { containers: [{ name: 'engine', image: 'engine:1', ...container }] },
});
export const role = (fields = {}) => ({ name: 'serve', template: pod(), ...fields });

export function group(spec, metadata = {}, version = 'v1alpha1') {
  const apiVersion = `workloads.x-k8s.io/${version}`;
  return { apiVersion, kind: 'RoleBasedGroup', metadata: { name: 'llm', namespace: 'ml', ...metadata }, spec };
}

export const groupOf = (fields, metadata) => group({ roles: [role(fields)] }, metadata);
export const secondGroupOf = (fields, metadata) =>
  group({ roles: [{ name: 'serve', ...fields }] }, metadata, 'v1alpha2');
export const setOf = (spec, metadata, version) => ({ ...group(spec, metadata, version), kind: 'RoleBasedGroupSet' });

export function expanded(items, options = {}) {
  const { status, items: output, results } = runFunction('role-groups', { items: [items].flat(), ...options });
  return {
    status,
    results,
    generated: output.filter(({ metadata }) => metadata.annotations?.['precast.dev/generated-by']),
    get: (kind, name) => output.find((each) => each.kind === kind && (!name || each.metadata.name === name)),
    /** One line each: `severity rule path: message`. */
    findings: results.map(({ severity, tags, field, message }) => {
      return `${severity} ${tags.rule.replace('role-groups/', '')} ${field?.path ?? ''}: ${message}`;
    }),
  };
}
