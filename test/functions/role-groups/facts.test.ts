import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { roleGroups } from '../../../functions/role-groups';
import { formatPath } from '../../../lib/field-path';
import { group, LEADER_WORKER_SET, pod } from '../../support/role-groups';

test('a workload knows the value of each variable, and where it was set', () => {
  const object = group({
    roleTemplates: [{ name: 'base', vars: { a: 1, b: 1, c: 1 }, template: pod() }],
    roles: [
      {
        name: 'serve',
        workload: LEADER_WORKER_SET,
        templateRef: { name: 'base', vars: { b: [2] } },
        leaderWorkerSet: { patchWorkerTemplate: { vars: { c: null } } },
      },
    ],
  });
  const source = { object, kind: object.kind, version: 'v1alpha1', name: 'llm', namespace: 'ml' };
  const lookup = { list: ({ kind }) => (kind === source.kind ? [source] : []) };
  const [workload] = roleGroups.run({ sources: lookup, items: lookup }, {}).generated;
  assert.equal(
    workload.facts().map(({ text, site }) => `${text} ${formatPath(site.path)}`),
    [
      'Role "serve". spec.roles[0]',
      'Template "base". spec.roleTemplates[0].template',
      'Variable a = 1, set by roleTemplates[0].vars. spec.roleTemplates[0].vars.a',
      'Variable b = [2], set by templateRef.vars. spec.roles[0].templateRef.vars.b',
      'Variable c = 1, set by roleTemplates[0].vars, for the leader. spec.roleTemplates[0].vars.c',
      'Variable c is unset by patchWorkerTemplate.vars, for the worker. spec.roles[0].leaderWorkerSet.patchWorkerTemplate.vars.c',
      'Patched by patchWorkerTemplate. spec.roles[0].leaderWorkerSet.patchWorkerTemplate',
    ],
  );
});

test.run();
