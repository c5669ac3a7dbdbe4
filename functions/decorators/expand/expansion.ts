// Evaluates the graph of one instance. Follows kro v0.9.3, pkg/runtime.
import { attempt, Budget, CelFault, type CelValue, Optional, toJson, type Variables } from '../../../lib/cel';
import { type CelList, isCelList, typeName } from '../../../lib/cel/runtime/values';
import { formatPath } from '../../../lib/field-path';
import { CONSUMED_UID, type RawFinding, type Resource, type View } from '../../../lib/function';
import { mapAt, showValue, stringAt, withValue } from '../../../lib/json';
import { describe } from '../../../lib/kubernetes/identity';
import { NAMESPACE } from '../../../lib/kubernetes/kinds';
import { type GroupKind, kindKey, type KubeObject } from '../../../lib/kubernetes/object';
import { isSecretKind } from '../../../lib/kubernetes/secrets';
import { shapeFaults } from '../../../lib/kubernetes/shape';
import { lazy } from '../../../lib/lazy';
import type { Catalogue } from '../compile/catalogue';
import { evaluate, type Expression, Failure, failureOf, quote, wrongResult } from '../compile/expression';
import type { ExternalRef, Query } from '../compile/external-ref';
import type { GraphNode, Output } from '../compile/graph-node';
import { RULES } from '../compile/rules';
import type { Limits } from '../compile/settings';
import { ObjectView } from '../values/object-view';
import type { ViewFactory } from '../values/view-factory';
import { admit, type Instance } from './instance';
import type { ObjectIndex } from './object-index';

/** What all the expansions of a run share. */
export interface ExpansionContext {
  readonly view: View;
  readonly catalogue: Catalogue;
  readonly objectViews: ViewFactory;
  readonly limits: Limits;
  readonly budget: Budget;
}

export interface Child {
  readonly object: KubeObject;
  readonly resource: Resource;
  readonly node: GraphNode;
  /** The objects that its forEach variables stood for. */
  readonly elements: readonly Resource[];
  /** Some of it may have come from a Secret. */
  readonly holdsSecret: boolean;
}

/** What became of one resource of the graph: it gave objects, or was left out for one of two reasons. */
export type NodeResult = { readonly node: GraphNode } & (
  | { readonly objects: readonly Resource[]; readonly query?: Query }
  | { readonly absent: string }
  | { readonly unmet: Expression }
);

/** The engine keeps several records for each object, however small. */
const CELLS_PER_OBJECT = 20;
const STEPS_PER_OBJECT = 150;
/** Charged with the object that is the instance. */
const CELLS_PER_INSTANCE = 100;
/** One mistake can fail on every object of a fleet. */
const MOST_FINDINGS_PER_RESOURCE = 20;

const CELLS_TO_SHOW = 1000;

export class Expansion {
  readonly children: Child[] = [];
  readonly findings: RawFinding[];
  /** The kinds that it looked at, by `kindKey`. */
  readonly reads = new Set<string>();
  /** What became of each resource. */
  readonly steps: NodeResult[] = [];
  /** Of the budget, held until the expansion is replaced. */
  readonly cells: number;
  /** A resource that is left out or has failed is not here. */
  private readonly values = new Map<string, () => CelValue>();
  /** The resources that are Secrets, or may have values from one. */
  private readonly secretIds = new Set<string>();
  private readonly variables: Variables = { get: (name) => this.values.get(name)?.() };

  constructor(
    readonly instance: Instance,
    private readonly index: ObjectIndex,
    private readonly context: ExpansionContext,
  ) {
    const { view, objectViews, budget } = context;
    const { cells } = budget;
    const { defaulted, faults } = admit(instance, view);
    this.findings = faults;
    this.values.set(
      'schema',
      lazy(() => objectViews.ofInstance(instance.resource, defaulted, instance.definition.schema)),
    );
    if (faults.length === 0) this.visitAll();
    this.values.clear();
    this.cells = budget.cells - cells;
  }

  isOutOfBudget(): boolean {
    return this.findings.at(-1)?.rule === RULES.workLimit;
  }

  private visitAll(): void {
    for (const node of this.instance.definition.nodes) {
      if (this.isOutOfBudget()) return;
      if (isSecretKind(node.action.kind.kind) || this.isFedBySecret(node)) this.secretIds.add(node.id);
      this.guard(node, [], () => this.visit(node));
    }
  }

  /** Turns a failure into a finding. `bound` is the values of the forEach variables. */
  private guard(node: GraphNode, bound: CelList, work: () => void): void {
    try {
      work();
    } catch (error) {
      const failure = error instanceof CelFault ? failureOf(error, node, 'The expansion') : error;
      if (!(failure instanceof Failure)) throw error;
      const { definition, source } = this.instance;
      const { path, lineOffset } = failure.spot;
      const isImplied = source === definition.resource;
      const of = isImplied ? '' : ` of ResourceGraphDefinition ${definition.resource.name}`;
      const isDiscreet = this.secretIds.has(node.id);
      const elements = bound.map((value) => describeElement(value, isDiscreet));
      const element = bound.length === 0 ? '' : `, for ${elements.join(' and ')}`;
      const message = `Resource "${node.id}"${of}${element}: ${isDiscreet ? failure.discreetMessage : failure.message}`;
      const writtenAt = { on: definition.resource, path, lineOffset };
      this.findings.push({ rule: failure.rule, on: source, path: isImplied ? path : undefined, message, writtenAt });
    }
  }

  private isFedBySecret({ dependencies }: GraphNode): boolean {
    return this.instance.holdsSecret === true || dependencies.some((id) => this.secretIds.has(id));
  }

  private visit(node: GraphNode): void {
    const absent = node.dependencies.find((id) => !this.values.has(id));
    const unmet = absent ? undefined : node.includeWhen.find((condition) => !this.holds(condition));
    if (absent) this.steps.push({ node, absent });
    else if (unmet) this.steps.push({ node, unmet });
    else if ('template' in node.action) this.generate(node, node.action);
    else this.read(node, node.action);
  }

  private unwrapped(expression: Expression): CelValue | undefined {
    const value = evaluate(expression, this.variables, this.context.budget);
    return value instanceof Optional ? value.value : value;
  }

  private holds(condition: Expression): boolean {
    const value = this.unwrapped(condition);
    if (value === undefined || typeof value === 'boolean') return value === true;
    throw wrongResult(condition, typeName(value), 'includeWhen needs true or false');
  }

  private read(node: GraphNode, { kind, isWatch, query }: ExternalRef): void {
    const { objectViews, budget } = this.context;
    const wanted = query(this.variables, budget);
    this.reads.add(kindKey(kind));
    if (wanted.namespaceSelector.length > 0) this.reads.add(kindKey(NAMESPACE));
    if (isWatch) {
      const found = this.index.watch(kind, wanted, budget);
      this.values.set(node.id, () => objectViews.ofList(found));
      this.steps.push({ node, objects: found, query: wanted });
      return;
    }
    const namespace = this.namespaceFor(kind, wanted.namespace);
    const found = this.index.get(kind, wanted.name, namespace || (this.context.view.defaultNamespace ?? ''));
    if (!found) {
      const missing = describe({ kind: kind.kind, name: wanted.name, namespace });
      const fault =
        'is not found. Add it to the manifests or, if it is only in the cluster, to the context (--context).';
      const discreet = this.isFedBySecret(node) ? `The ${kind.kind}` : missing;
      throw new Failure(
        RULES.missingReference,
        { path: [...node.path, 'externalRef'] },
        `${missing} ${fault}`,
        `${discreet} ${fault}`,
      );
    }
    this.values.set(node.id, () => objectViews.of(found));
    this.steps.push({ node, objects: [found] });
  }

  private namespaceFor(kind: GroupKind, written: string): string {
    return this.context.view.isClusterScoped(kind) ? '' : written || this.instance.resource.namespace;
  }

  private generate(node: GraphNode, output: Output): void {
    const firstChild = this.children.length;
    const firstFinding = this.findings.length;
    const names = output.forEach.map(({ variable }) => variable);
    for (const bound of combinations(this.lists(node, output))) {
      const variables = {
        get: (name: string) => (names.includes(name) ? bound[names.indexOf(name)] : this.variables.get(name)),
      };
      this.guard(node, bound, () => {
        const object = this.render(node, output, variables);
        const elements = bound.flatMap((value) => (value instanceof ObjectView ? (value.resource ?? []) : []));
        const holdsSecret = this.secretIds.has(node.id);
        this.children.push({ object, resource: this.context.view.identify(object), node, elements, holdsSecret });
      });
      if (this.isOutOfBudget() || this.findings.length - firstFinding >= MOST_FINDINGS_PER_RESOURCE) break;
    }
    if (this.findings.length > firstFinding) return;
    const made = this.children.slice(firstChild).map(({ resource }) => resource);
    const views = lazy(() => made.map((resource) => this.context.objectViews.of(resource)));
    this.values.set(node.id, names.length > 0 ? views : () => views()[0] ?? null);
    this.steps.push({ node, objects: made });
  }

  private asOwner(value: CelValue | undefined): CelValue | undefined {
    if (value !== undefined && isCelList(value)) return value.map((element) => this.asOwner(element) ?? null);
    if (!(value instanceof ObjectView) || !value.resource) return value;
    const isConsumed = value.resource === this.instance.resource || this.context.catalogue.consumes(value.resource);
    return isConsumed ? value.withUid(CONSUMED_UID) : value;
  }

  private lists(node: GraphNode, { forEach }: Output): CelList[] {
    const lists = forEach.map(({ list }) => {
      const value = this.unwrapped(list) ?? null;
      if (!isCelList(value)) throw wrongResult(list, typeName(value), 'forEach needs a list');
      return value;
    });
    const size = lists.reduce((product, list) => product * BigInt(list.length), 1n);
    const most = this.context.limits.maxCollectionSize;
    if (size <= most) return lists;
    const loops = forEach.map(({ list }) => quote(list)).join(' and ');
    throw new Failure(
      RULES.collectionLimit,
      { path: [...node.path, 'forEach'] },
      `forEach over ${loops} gives ${size} objects, and maxCollectionSize is ${most}. Narrow the list, or raise the setting.`,
    );
  }

  private render(node: GraphNode, { kind, template }: Output, variables: Variables): KubeObject {
    const { budget, catalogue } = this.context;
    budget.spend(STEPS_PER_OBJECT);
    budget.allocate(
      CELLS_PER_OBJECT + template.cells + (catalogue.declaring(kind).length > 0 ? CELLS_PER_INSTANCE : 0),
    );
    const rendered = mapAt(
      template.render({ ...variables, forOwners: { get: (name) => this.asOwner(variables.get(name)) } }, budget),
    );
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
}

/** The first list is outermost. No lists give one, empty, combination. */
function* combinations([first, ...rest]: readonly CelList[]): Generator<CelList> {
  if (!first) yield [];
  else if (rest.every((list) => list.length > 0)) {
    for (const element of first) for (const tail of combinations(rest)) yield [element, ...tail];
  }
}

/** The value of a variable, as a message names it. */
function describeElement(value: CelValue, isDiscreet: boolean): string {
  if (value instanceof ObjectView && value.resource) return describe(value.resource);
  const written = attempt(() => toJson(value, new Budget(CELLS_TO_SHOW)));
  return isDiscreet || written instanceof CelFault ? `a ${typeName(value)}` : showValue(written);
}
