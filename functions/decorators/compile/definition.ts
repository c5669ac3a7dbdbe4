import type { RawFinding, Resource, View } from '../../../lib/function';
import { dependencyOrder } from '../../../lib/graph';
import { isMap, type Json, type JsonMap, listAt, mapAt, stringAt, valueAt } from '../../../lib/json';
import { lazy } from '../../../lib/lazy';
import { compileSchema, type Schema } from '../../../lib/schema/schema';
import { applySchema } from '../../../lib/schema/walker';
import { compileNode, type DefinitionContext, type GraphNode, isWatch } from './graph-node';
import { type ReportDefinitionFault, RULES } from './rules';
import type { Limits } from './settings';
import { instanceSchema } from './simple-schema';

const definitionSchema = lazy(() =>
  compileSchema(require('../../../schemas/resource-graph-definition.schema.json') as Json),
);

/** A ResourceGraphDefinition, checked and compiled. */
export interface Definition {
  readonly resource: Resource;
  /** Of a whole instance. */
  readonly schema: Schema;
  /** In the order of evaluation. */
  readonly nodes: readonly GraphNode[];
  /** It has a watch. */
  readonly isDecorator: boolean;
  /** It runs once: on its one instance, or on none. */
  readonly isSingleton: boolean;
  /** With any, it is not expanded. */
  readonly faults: readonly RawFinding[];
}

export function compileDefinition(resource: Resource, view: View, limits: Limits): Definition {
  const faults: RawFinding[] = [];
  const report = reporterFor(resource, faults);
  const { value, faults: misshapen } = applySchema(definitionSchema(), resource.object);
  for (const { path, message } of misshapen) report(RULES.definition, path, message);
  const broken = new Set(misshapen.filter(({ path }) => path[1] === 'resources').map(({ path }) => path[2]));
  const written = valueAt(value, 'spec', 'schema');
  const resources = listAt(value, 'spec', 'resources').map((each) => mapAt(each));
  const around: DefinitionContext = {
    ids: uniqueIds(resources, report),
    instancesAreClusterScoped: stringAt(written, 'scope') === 'Cluster',
    isClusterScoped: (kind) => view.isClusterScoped(kind),
    limits,
    report,
  };
  const nodes = resources.flatMap((each, i) =>
    broken.has(i) ? [] : (compileNode(each, ['spec', 'resources', i], around) ?? []),
  );
  const isDecorator = nodes.some(({ action }) => isWatch(action));
  return {
    resource,
    schema: instanceSchema(mapAt(written), report, resource.skip),
    nodes: ordered(nodes, report),
    isDecorator,
    isSingleton: resource.role === 'item' && (!isMap(written) || (isDecorator && written.spec === undefined)),
    faults,
  };
}

/** Adds faults to the list. One inside a resource names its id. */
export function reporterFor(resource: Resource, faults: RawFinding[]): ReportDefinitionFault {
  return (rule, path, message, { lineOffset, restOfLine } = {}) => {
    const id = path[1] === 'resources' ? stringAt(resource.object, ...path.slice(0, 3), 'id') : undefined;
    faults.push({
      rule,
      on: resource,
      path,
      lineOffset,
      restOfLine,
      message: id === undefined ? message : `Resource "${id}": ${message}`,
    });
  };
}

function uniqueIds(resources: readonly JsonMap[], report: ReportDefinitionFault): string[] {
  const ids = new Set<string>();
  resources.forEach(({ id }, i) => {
    if (typeof id !== 'string') return;
    if (ids.has(id)) {
      report(RULES.definition, ['spec', 'resources', i, 'id'], 'The id is a duplicate. Give each resource its own.');
    }
    ids.add(id);
  });
  return [...ids];
}

function ordered(nodes: readonly GraphNode[], report: ReportDefinitionFault): readonly GraphNode[] {
  // An id that is missing here belongs to a resource whose own fault has been reported.
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const needs = ({ dependencies }: GraphNode): GraphNode[] => dependencies.flatMap((id) => byId.get(id) ?? []);
  const { depths, cycles } = dependencyOrder([...byId.values()], needs);
  const [cycle = []] = cycles;
  const [first] = cycle;
  if (first) {
    const chain = [...cycle, first].map(({ id }) => id).join(' -> ');
    const fault = cycle.length === 1 ? 'It refers to itself' : 'It is part of a dependency cycle';
    report(RULES.cycle, first.path, `${fault}: ${chain}. Take the value from schema instead.`);
  }
  return [...depths.keys()];
}
