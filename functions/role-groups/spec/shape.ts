// Checks a source against schemas/role-based-group.schema.json as the API server would: nulls go, defaults come.
import type { FieldPath } from '../../../lib/field-path';
import { entriesOf, isEqual, isMap, type Json, type JsonMap, mapAt, stringAt, valueAt } from '../../../lib/json';
import { RBG_GROUP } from '../../../lib/kubernetes/kinds';
import { lazy } from '../../../lib/lazy';
import { compileSchema, type Schema } from '../../../lib/schema/schema';
import { applySchema } from '../../../lib/schema/walker';
import { Field } from './field';
import type { GroupReporter } from './reporter';
import { RULES } from './rules';

const definitions = lazy(() => mapAt(require('../../../schemas/role-based-group.schema.json') as Json, 'definitions'));

const schemas = lazy(() => {
  const roots = entriesOf(definitions()).filter(([name]) => name.startsWith('RoleBasedGroup'));
  return new Map(roots.map(([name, node]) => [name, lazy((): Schema => compileSchema(structural(mapAt(node))))]));
});

/** The source's root, with defaults, if all of it has the right shape. */
export function checkShape(reporter: GroupReporter): Field | undefined {
  const { kind, version, object } = reporter.source;
  const schema = schemas().get(`${kind}.${version}`);
  if (!schema) {
    const message = `${kind} has no version "${version}"; use ${RBG_GROUP}/v1alpha1 or v1alpha2.`;
    reporter.report(RULES.invalidSpec, { path: ['apiVersion'] }, message);
    return undefined;
  }
  const { value, faults } = applySchema(schema(), object);
  for (const { path, message } of faults) {
    const role = roleNameAt(object, path);
    if (role) reporter.forRole(role)(RULES.invalidSpec, { path }, message);
    else reporter.report(RULES.invalidSpec, { path }, message);
  }
  return faults.length === 0 ? new Field(value) : undefined;
}

function roleNameAt(source: JsonMap, path: FieldPath): string | undefined {
  const roles = path.indexOf('roles');
  return roles < 0 ? undefined : stringAt(source, ...path.slice(0, roles + 2), 'name');
}

/** Turns the JSON Schema that editors read into the structural form that a CRD has. */
function structural(node: JsonMap): JsonMap {
  const { $ref: reference, type, properties, items, additionalProperties } = node;
  if (typeof reference === 'string') return structural(mapAt(valueAt(definitions(), reference.split('/')[2] ?? '')));
  return {
    ...node,
    properties: Object.fromEntries(entriesOf(mapAt(properties)).map(([key, child]) => [key, structural(mapAt(child))])),
    items: isMap(items) ? structural(items) : undefined,
    'x-kubernetes-int-or-string': isEqual(type, ['integer', 'string']),
    // An open list would open its elements too.
    'x-kubernetes-preserve-unknown-fields': additionalProperties === undefined && items === undefined,
  };
}
