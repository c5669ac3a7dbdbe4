// Decides what of the settled expansions is emitted, and what is reported.
import { groupBy } from '../../../lib/collections';
import { Outcome, type RawFinding, type Resource, type View } from '../../../lib/function';
import { isEqual, valueAt } from '../../../lib/json';
import { describe } from '../../../lib/kubernetes/identity';
import { RESOURCE_GRAPH_DEFINITION } from '../../../lib/kubernetes/kro';
import { isKind } from '../../../lib/kubernetes/object';
import { lazy } from '../../../lib/lazy';
import { listInWords, plural } from '../../../lib/text';
import { checkDefinitions } from '../check';
import { Catalogue, type CatalogueEntry } from '../compile/catalogue';
import type { Definition } from '../compile/definition';
import { RULES } from '../compile/rules';
import type { Limits } from '../compile/settings';
import { generatedFrom } from './cause';
import type { Child, Expansion } from './expansion';
import { assumeCrds } from './instance-crd';
import { adviceFor } from './needs';
import type { ExpansionContext } from './node-evaluator';
import { settle } from './rounds';
import { unknownKinds } from './watched-kinds';

const SCHEMA = ['spec', 'schema'];

export function expandAll(
  view: View,
  limits: Limits,
  isAsked = true,
): { readonly outcome: Outcome; readonly expansions: readonly Expansion[] } {
  const outcome = new Outcome();
  const catalogue = new Catalogue(view, limits);
  const written = catalogue.instances();
  const { expansions, stoppedBy } = settle(view, catalogue, written, limits);
  for (const finding of stoppedBy) outcome.findings.push(finding);
  const nested = expansions.flatMap(({ children }) =>
    children.map(({ resource }) => resource).filter((each) => catalogue.declaring(each).length > 0),
  );
  const candidates = [...written, ...nested];
  for (const resource of written) if (catalogue.expands(resource)) outcome.consume(resource);
  for (const resource of candidates) checkKind(resource, catalogue, outcome);

  const instancesOf = groupBy(
    candidates.flatMap((resource) => catalogue.definitionsOf(resource).map((entry) => ({ entry, resource }))),
    ({ entry }) => entry,
  );
  const runsOf = groupBy(expansions, ({ instance }) => instance.definition.resource);
  const kindNotes = (definition: Definition): RawFinding[] => unknownKinds(definition, view, catalogue);
  const refused = new Set<Resource>();
  for (const entry of catalogue.entries.filter(({ resource }) => !resource.skip)) {
    const isElsewhere =
      candidates.length + expansions.length === 0 ||
      (entry.kind !== undefined && view.context.list(entry.kind).length > 0);
    const usage = {
      mayBeForKro: !isAsked && isElsewhere,
      instances: instancesOf.get(entry)?.map(({ resource }) => resource) ?? [],
      runs: runsOf.get(entry.resource) ?? [],
    };
    if (!judge(entry, usage, kindNotes, outcome) || !isWithinCap(entry, usage, limits, outcome)) {
      refused.add(entry.resource);
    }
  }
  emit(expansions, refused, { catalogue, view }, outcome);
  assumeCrds(catalogue, candidates, view, outcome);
  checkDefinitions(view, catalogue, outcome);
  return { outcome, expansions };
}

function checkKind(resource: Resource, catalogue: Catalogue, outcome: Outcome): void {
  const entries = catalogue.definitionsOf(resource);
  const [other] = catalogue.declaring(resource);
  if (entries.length > 1 && catalogue.expands(resource)) {
    const names = listInWords(entries.map((entry) => entry.resource.name));
    const message = `The definitions ${names} all declare the kind ${resource.kind}. Give each its own schema.kind.`;
    outcome.report(RULES.ambiguousKind, resource, ['kind'], message);
  } else if (entries.length === 0 && !resource.skip && other?.kind && !other.resource.skip) {
    const message = `This is not expanded: ${describe(other.resource)} declares the version ${other.kind.version}, not ${resource.version}. Change the apiVersion.`;
    outcome.report(RULES.otherVersion, resource, ['apiVersion'], message);
  }
}

interface Usage {
  /** Written or generated, skipped ones too. */
  readonly instances: readonly Resource[];
  readonly runs: readonly Expansion[];
  /** Nobody asked for the function, and no definition here has an instance, or this one has some in the cluster. */
  readonly mayBeForKro: boolean;
}

/** Whether the definition's objects may be emitted. */
function judge(
  { resource, compiled }: CatalogueEntry,
  { instances, mayBeForKro }: Usage,
  kindNotes: (definition: Definition) => RawFinding[],
  outcome: Outcome,
): boolean {
  if (resource.role !== 'item' && instances.every(({ skip }) => skip)) return true;
  // An instance that is left to kro needs its definition in the cluster.
  if (!instances.some(({ skip }) => skip)) outcome.consume(resource);
  const { faults, isSingleton } = compiled();
  for (const fault of [...faults, ...kindNotes(compiled())]) outcome.findings.push(fault);
  if (isSingleton && instances.length > 1) {
    const message = `A decorator with no schema.spec runs once, but it has ${instances.length} instances: ${listInWords(instances.map(describe))}. Keep one, or none.`;
    outcome.report(RULES.singleton, resource, SCHEMA, message);
    return false;
  }
  if (!isSingleton && instances.length === 0 && faults.length === 0) reportIdle(compiled(), mayBeForKro, outcome);
  return true;
}

function reportIdle({ resource, isDecorator }: Definition, mayBeForKro: boolean, outcome: Outcome): void {
  const spec = [...SCHEMA, 'spec'];
  if (isDecorator && isEqual(valueAt(resource.object, ...spec), {})) {
    const message =
      'A decorator with a schema.spec, even an empty one, runs only for instances, and this has none. Remove "spec: {}" to run it once.';
    outcome.report(RULES.emptySpec, resource, spec, message);
  } else {
    const message = `This definition has no instance here, so it generates nothing, and is left out of the output. If kro is to run it for instances in another app, annotate it with precast.dev/skip: "true".`;
    outcome.findings.push({
      rule: RULES.noInstance,
      on: resource,
      path: SCHEMA,
      message,
      severity: mayBeForKro ? 'warning' : undefined,
    });
  }
}

function isWithinCap({ resource }: CatalogueEntry, { runs }: Usage, { maxObjects }: Limits, outcome: Outcome): boolean {
  const count = runs.reduce((sum, { children }) => sum + children.length, 0);
  if (count <= maxObjects) return true;
  const message = `It generates ${plural(count, 'object')}, and maxObjects is ${maxObjects}. Narrow what it selects, or raise the setting.`;
  outcome.report(RULES.maxObjects, resource, ['spec', 'resources'], message);
  return false;
}

/** An instance gives all of its objects or none, and so do the instances that it makes. */
function emit(
  expansions: readonly Expansion[],
  refused: ReadonlySet<Resource>,
  { catalogue, view }: Pick<ExpansionContext, 'catalogue' | 'view'>,
  outcome: Outcome,
): void {
  const withheld = new Set<string>();
  const allNeeds = expansions.map(({ needs }) => needs);
  const advice = lazy(() => adviceFor(allNeeds, view));
  for (const expansion of expansions) {
    const { instance, needs, children } = expansion;
    const findings = needs.isEmpty()
      ? expansion.findings
      : [...expansion.findings, ...needs.findingsOn(instance, advice())];
    const isOrphan = withheld.has(instance.source.key);
    if (!isOrphan) for (const finding of findings) outcome.findings.push(finding);
    const isSound = !isOrphan && findings.length === 0 && !refused.has(instance.definition.resource);
    for (const child of children) {
      if (isSound) generate(child, expansion, catalogue.expands(child.resource), outcome);
      else withheld.add(child.resource.key);
    }
  }
}

function generate(child: Child, { instance }: Expansion, consumed: boolean, outcome: Outcome): void {
  const { resource, node } = child;
  if (isKind(resource, RESOURCE_GRAPH_DEFINITION) && !resource.skip) {
    const message = `Resource "${node.id}" generates ${describe(resource)}, which precast does not expand. Write it as a manifest or, if kro is to run it, annotate it with precast.dev/skip: "true".`;
    outcome.report(RULES.generatedDefinition, instance.definition.resource, [...node.path, 'template'], message);
  }
  outcome.generated.push(generatedFrom(child, instance, consumed));
}
