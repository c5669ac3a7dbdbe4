// The conditions, loops and template of one resource, for one instance. Each throws a Failure or an UnknownValue.
import { type Budget, type CelValue, Optional, type Variables } from '../../../lib/cel';
import { type CelList, isCelList, typeName } from '../../../lib/cel/runtime/values';
import { formatPath } from '../../../lib/field-path';
import { CONSUMED_UID, type View } from '../../../lib/function';
import { type JsonMap, mapAt, stringAt, withValue } from '../../../lib/json';
import type { GroupKind, KubeObject } from '../../../lib/kubernetes/object';
import { shapeFaults } from '../../../lib/kubernetes/shape';
import { isUnknown, MORE_KEYS } from '../../../lib/kubernetes/unknown';
import type { Catalogue } from '../compile/catalogue';
import { evaluate, type Expression, Failure, quote, wrongResult } from '../compile/expression';
import type { GraphNode, Output } from '../compile/graph-node';
import { RULES } from '../compile/rules';
import type { Limits } from '../compile/settings';
import type { TemplateVariables } from '../compile/template';
import { ObjectView } from '../values/object-view';
import type { ViewFactory } from '../values/view-factory';
import type { Instance } from './instance';

/** What all the expansions of a run share. */
export interface ExpansionContext {
  readonly view: View;
  readonly catalogue: Catalogue;
  readonly objectViews: ViewFactory;
  readonly limits: Limits;
  readonly budget: Budget;
}

/** The engine keeps several records for each object, however small. */
const CELLS_PER_OBJECT = 20;
const STEPS_PER_OBJECT = 150;
/** Charged with the object that is the instance. */
const CELLS_PER_INSTANCE = 100;

export class NodeEvaluator {
  constructor(
    private readonly instance: Instance,
    private readonly context: ExpansionContext,
  ) {}

  holds(condition: Expression, variables: Variables): boolean {
    const value = this.unwrapped(condition, variables);
    if (value === undefined || typeof value === 'boolean') return value === true;
    throw wrongResult(condition, typeName(value), 'includeWhen needs true or false');
  }

  /** The values of the forEach variables, for each object. */
  combinations(node: GraphNode, { forEach }: Output, variables: Variables): Iterable<CelList> {
    const lists = forEach.map(({ list }) => {
      const value = this.unwrapped(list, variables) ?? null;
      if (!isCelList(value)) throw wrongResult(list, typeName(value), 'forEach needs a list');
      return value;
    });
    const size = lists.reduce((product, list) => product * BigInt(list.length), 1n);
    const most = this.context.limits.maxCollectionSize;
    if (size <= most) return productOf(lists);
    const loops = forEach.map(({ list }) => quote(list)).join(' and ');
    throw new Failure(
      RULES.collectionLimit,
      { path: [...node.path, 'forEach'] },
      `forEach over ${loops} gives ${size} objects, and maxCollectionSize is ${most}. Narrow the list, or raise the setting.`,
    );
  }

  render(
    node: GraphNode,
    { kind, template }: Output,
    get: Variables['get'],
    standIn: TemplateVariables['standIn'],
  ): KubeObject {
    const { budget, catalogue } = this.context;
    budget.spend(STEPS_PER_OBJECT);
    budget.allocate(
      CELLS_PER_OBJECT + template.cells + (catalogue.declaring(kind).length > 0 ? CELLS_PER_INSTANCE : 0),
    );
    const asOwner = (name: string): CelValue | undefined => this.asOwner(get(name));
    const forOwners = catalogue.isPreview ? undefined : { get: asOwner, standIn };
    const variables = { get, absorbsUnknown: catalogue.isPreview, standIn, forOwners };
    const rendered = withMetadataInShape(mapAt(template.render(variables, budget)));
    const [fault] = shapeFaults(withValue(rendered, ['metadata', 'generateName'], undefined));
    if (fault) {
      const path = [...node.path, 'template', ...fault.field];
      const written = stringAt(this.instance.definition.resource.object, ...path);
      throw new Failure(
        RULES.evaluation,
        { path },
        `The template gives a wrong ${formatPath(fault.field)}${written ? `, from "${written}"` : ''}. ${fault.message}`,
      );
    }
    const object = rendered as KubeObject;
    const namespace = this.namespaceFor(kind, object.metadata.namespace ?? '') || undefined;
    return namespace === object.metadata.namespace ? object : withValue(object, ['metadata', 'namespace'], namespace);
  }

  namespaceFor(kind: GroupKind, written: string): string {
    return this.context.view.isClusterScoped(kind) ? '' : written || this.instance.resource.namespace;
  }

  private unwrapped(expression: Expression, variables: Variables): CelValue | undefined {
    const value = evaluate(expression, variables, this.context.budget);
    return value instanceof Optional ? value.value : value;
  }

  private asOwner(value: CelValue | undefined): CelValue | undefined {
    if (value !== undefined && isCelList(value)) return value.map((element) => this.asOwner(element) ?? null);
    if (!(value instanceof ObjectView) || !value.resource) return value;
    const isConsumed = value.resource === this.instance.resource || this.context.catalogue.consumes(value.resource);
    return isConsumed ? value.withUid(CONSUMED_UID) : value;
  }
}

/** The first list is outermost. No lists give one, empty, combination. */
function* productOf([first, ...rest]: readonly CelList[]): Generator<CelList> {
  if (!first) yield [];
  else if (rest.length === 0) for (const element of first) yield [element];
  else if (rest.every((list) => list.length > 0)) {
    for (const element of first) for (const tail of productOf(rest)) yield [element, ...tail];
  }
}

/** Labels and annotations are maps, even when they are unknown. */
function withMetadataInShape(object: JsonMap): JsonMap {
  const { labels, annotations } = mapAt(object.metadata);
  const labelled = isUnknown(labels) ? withValue(object, ['metadata', 'labels'], { [MORE_KEYS]: '' }) : object;
  return isUnknown(annotations) ? withValue(labelled, ['metadata', 'annotations'], { [MORE_KEYS]: '' }) : labelled;
}
