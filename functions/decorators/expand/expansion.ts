// Evaluates the graph of one instance. Follows kro v0.9.3, pkg/runtime.
import { attempt, Budget, CelFault, type CelValue, toJson, type Variables } from '../../../lib/cel';
import { STEPS_PER_ERROR } from '../../../lib/cel/runtime/budget';
import { type CelList, typeName } from '../../../lib/cel/runtime/values';
import { flatMapped } from '../../../lib/collections';
import type { RawFinding, Resource } from '../../../lib/function';
import { showValue } from '../../../lib/json';
import { describe } from '../../../lib/kubernetes/identity';
import { NAMESPACE } from '../../../lib/kubernetes/kinds';
import { kindKey, type KubeObject } from '../../../lib/kubernetes/object';
import { isSecretKind } from '../../../lib/kubernetes/secrets';
import { isUnknown, unknownText } from '../../../lib/kubernetes/unknown';
import { lazy } from '../../../lib/lazy';
import { type Expression, Failure, failureOf, onOneLine, UnknownValue } from '../compile/expression';
import type { ExternalRef, Query } from '../compile/external-ref';
import type { GraphNode, Output } from '../compile/graph-node';
import { RULES } from '../compile/rules';
import { ObjectView } from '../values/object-view';
import { unknown, UnseenObject } from '../values/unknown';
import { admit, findingIn, type Instance } from './instance';
import { Needs } from './needs';
import { type ExpansionContext, NodeEvaluator } from './node-evaluator';
import type { ObjectIndex } from './object-index';

export interface Child {
  readonly object: KubeObject;
  readonly resource: Resource;
  readonly node: GraphNode;
  /** The objects that its forEach variables stood for. */
  readonly elements: readonly Resource[];
  /** Some of it may have come from a Secret. */
  readonly holdsSecret: boolean;
}

/** What became of one resource of the graph: it gave objects, or was left out for one of three reasons. */
export type NodeResult = { readonly node: GraphNode } & (
  | { readonly objects: readonly Resource[]; readonly query?: Query }
  | { readonly absent: string }
  | { readonly unmet: Expression }
  /** What only the cluster can decide, such as "its name". */
  | { readonly undecided: string }
);

interface Lookup {
  readonly ask: (index: ObjectIndex) => readonly Resource[];
  readonly answer: readonly Resource[];
}

/** One mistake can fail on every object of a fleet. */
const MOST_FINDINGS_PER_RESOURCE = 20;
const CELLS_TO_SHOW = 1000;

/** It goes on past what only the cluster knows: for a preview, or to find all else that the instance needs. */
export class Expansion {
  /** Only in a preview may they have unknown values. */
  readonly children: Child[] = [];
  readonly findings: RawFinding[];
  readonly needs = new Needs();
  /** The kinds that it looked at, by `kindKey`. */
  readonly reads = new Set<string>();
  /** What it asked of the index, and got. */
  readonly lookups: Lookup[] = [];
  /** What became of each resource. */
  readonly steps: NodeResult[] = [];
  /** Of the budget, held until the expansion is replaced. */
  readonly cells: number;
  /** A resource that is left out or has failed is not here. */
  private readonly values = new Map<string, { readonly get: () => CelValue; readonly objects: readonly Resource[] }>();
  /** The resources that are Secrets, or may have values from one. */
  private readonly secretIds = new Set<string>();
  /** The resources that need the cluster, or depend on one that does. */
  private readonly partialIds = new Set<string>();
  /** The resources that may or may not be included, with what decides it. */
  private readonly doubts = new Map<string, string>();
  private readonly variables: Variables;
  private readonly evaluator: NodeEvaluator;

  constructor(
    readonly instance: Instance,
    private readonly index: ObjectIndex,
    private readonly context: ExpansionContext,
  ) {
    const { view, objectViews, budget, catalogue } = context;
    const { cells } = budget;
    const { defaulted, faults } = admit(instance, view, catalogue.isPreview);
    this.findings = faults;
    this.variables = { get: (name) => this.values.get(name)?.get(), absorbsUnknown: catalogue.isPreview };
    this.evaluator = new NodeEvaluator(instance, context);
    const get = lazy(() => objectViews.ofInstance(instance.resource, defaulted, instance.definition.schema));
    this.values.set('schema', { get, objects: [] });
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
      if (node.dependencies.some((id) => this.partialIds.has(id))) this.partialIds.add(node.id);
      this.guard(node, [], () => {
        const result = this.visit(node);
        if (result) this.steps.push(result);
      });
    }
  }

  /** Turns a failure into a finding. `bound` is the values of the forEach variables. */
  private guard(node: GraphNode, bound: CelList, work: () => void): void {
    try {
      work();
    } catch (error) {
      const failure = error instanceof CelFault ? failureOf(error, node, 'The expansion') : error;
      if (!(failure instanceof Failure)) throw error;
      if (this.doubts.has(node.id) && failure.rule !== RULES.workLimit) return;
      const isDiscreet = this.secretIds.has(node.id);
      const elements = bound.map((value) => describeElement(value, isDiscreet));
      const message = isDiscreet ? failure.discreetMessage : failure.message;
      this.findings.push(findingIn(this.instance, node, { rule: failure.rule, spot: failure.spot, message }, elements));
    }
  }

  private isFedBySecret({ dependencies }: GraphNode): boolean {
    return this.instance.holdsSecret === true || dependencies.some((id) => this.secretIds.has(id));
  }

  private visit(node: GraphNode): NodeResult | undefined {
    const { id, dependencies, action } = node;
    const absent = dependencies.find((each) => !this.values.has(each));
    if (absent) return { node, absent };
    const inDoubt = dependencies.find((each) => this.doubts.has(each));
    if (inDoubt) this.doubts.set(id, `whether "${inDoubt}" is included`);
    for (const condition of node.includeWhen) {
      const holds = this.ifKnown(node, () => this.evaluator.holds(condition, this.variables));
      if (holds === false) return { node, unmet: condition };
      if (holds === undefined) this.doubts.set(id, 'its includeWhen');
    }
    const result = 'template' in action ? this.generate(node, action) : this.read(node, action);
    const undecided = this.doubts.get(id);
    return undecided === undefined ? result : { node, undecided };
  }

  /** Undefined if the work reads what only the cluster has. */
  private ifKnown<T>(node: GraphNode, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UnknownValue)) throw error;
      this.standIn(node, error);
      return undefined;
    }
  }

  private standIn(node: GraphNode, met: UnknownValue): string {
    this.context.budget.spend(STEPS_PER_ERROR);
    this.partialIds.add(node.id);
    this.needs.addValue(node, met, this.secretIds.has(node.id), (id) => this.values.get(id)?.objects ?? []);
    return unknownText(onOneLine(met.expression));
  }

  private read(node: GraphNode, { kind, isWatch, query }: ExternalRef): NodeResult | undefined {
    const { objectViews, budget, view } = this.context;
    const wanted = this.ifKnown(node, () => query(this.variables, budget));
    if (!wanted) {
      this.values.set(node.id, { get: unknown, objects: [] });
      return { node, undecided: 'what it reads' };
    }
    this.reads.add(kindKey(kind));
    if (wanted.namespaceSelector.length > 0) this.reads.add(kindKey(NAMESPACE));
    if (isWatch) {
      const objects = this.lookUp((index) => index.watch(kind, wanted, budget));
      this.values.set(node.id, { get: () => objectViews.ofList(objects), objects });
      return { node, objects, query: wanted };
    }
    const { name } = wanted;
    const namespace = this.evaluator.namespaceFor(kind, wanted.namespace);
    const [found] = this.lookUp((index) => {
      const named = index.get(kind, name, namespace || (view.defaultNamespace ?? ''));
      return named ? [named] : [];
    });
    if (found) {
      this.values.set(node.id, { get: () => objectViews.of(found), objects: [found] });
      return { node, objects: [found] };
    }
    this.partialIds.add(node.id);
    this.needs.addObject(node, { ...kind, name, namespace }, this.isFedBySecret(node));
    this.values.set(node.id, { get: () => new UnseenObject({ metadata: { name, namespace } }), objects: [] });
    return undefined;
  }

  private lookUp(ask: Lookup['ask']): readonly Resource[] {
    const answer = ask(this.index);
    this.lookups.push({ ask, answer });
    return answer;
  }

  private generate(node: GraphNode, output: Output): NodeResult | undefined {
    const firstFinding = this.findings.length;
    const bindings = this.ifKnown(node, () => this.evaluator.combinations(node, output, this.variables));
    const made: Child[] = [];
    // With no list to go by, the template is still run once, for what else it needs.
    for (const bound of bindings ?? [[]]) {
      this.guard(node, bound, () => made.push(this.child(node, output, bound)));
      if (this.isOutOfBudget() || this.findings.length - firstFinding >= MOST_FINDINGS_PER_RESOURCE) break;
    }
    const named = this.partialIds.has(node.id) ? made.filter(hasKnownName) : made;
    if (bindings && this.mayShow(node)) for (const child of named) this.children.push(child);
    if (this.findings.length > firstFinding) return undefined;
    const objects = made.map(({ resource }) => resource);
    this.values.set(node.id, { get: bindings ? this.readerOf(node, output, objects) : unknown, objects });
    if (!bindings) return { node, undecided: 'its forEach' };
    return named.length < made.length ? { node, undecided: 'its name' } : { node, objects };
  }

  private readerOf({ id }: GraphNode, { forEach }: Output, objects: readonly Resource[]): () => CelValue {
    const { objectViews } = this.context;
    if (this.partialIds.has(id)) for (const resource of objects) objectViews.partial.add(resource);
    const views = lazy(() => objects.map((resource) => objectViews.of(resource)));
    return forEach.length > 0 ? views : () => views()[0] ?? null;
  }

  /** A preview has what is sure to be made. An output has only what is wholly known. */
  private mayShow({ id }: GraphNode): boolean {
    return !(this.context.catalogue.isPreview ? this.doubts : this.partialIds).has(id);
  }

  private child(node: GraphNode, output: Output, bound: CelList): Child {
    const get = (name: string): CelValue | undefined => {
      const position = output.forEach.findIndex(({ variable }) => variable === name);
      if (position < 0) return this.variables.get(name);
      return position < bound.length ? bound[position] : unknown();
    };
    const object = this.evaluator.render(node, output, get, (met) => this.standIn(node, met));
    const elements = flatMapped(bound, (value) =>
      value instanceof ObjectView && value.resource ? [value.resource] : [],
    );
    const holdsSecret = this.secretIds.has(node.id);
    return { object, resource: this.context.view.identify(object), node, elements, holdsSecret };
  }
}

function hasKnownName({ resource }: Child): boolean {
  return !isUnknown(resource.name) && !isUnknown(resource.namespace);
}

/** The value of a variable, as a message names it. */
function describeElement(value: CelValue, isDiscreet: boolean): string {
  if (value instanceof ObjectView && value.resource) return describe(value.resource);
  const written = attempt(() => toJson(value, new Budget(CELLS_TO_SHOW)));
  return isDiscreet || written instanceof CelFault ? `a ${typeName(value)}` : showValue(written);
}
