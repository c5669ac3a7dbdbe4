// What kro will make of the instances that are left to it.
import { entryFor } from '../../../lib/collections';
import { formatPath } from '../../../lib/field-path';
import { Outcome, PREVIEW_RULES, type RawFinding, type Resource, type Site, type View } from '../../../lib/function';
import { describe } from '../../../lib/kubernetes/identity';
import { declaredKind, RESOURCE_GRAPH_DEFINITION } from '../../../lib/kubernetes/kro';
import { isKind } from '../../../lib/kubernetes/object';
import { isUnknown } from '../../../lib/kubernetes/unknown';
import { faultyPlacesIn } from '../check';
import { Catalogue } from '../compile/catalogue';
import type { Definition } from '../compile/definition';
import { RULES } from '../compile/rules';
import type { Limits } from '../compile/settings';
import { generatedFrom } from './cause';
import type { Expansion } from './expansion';
import { settle } from './rounds';

const NOT_PREVIEWED = 'What kro will make of this is not previewed.';

export function previewAll(view: View, limits: Limits): Outcome {
  const outcome = new Outcome();
  const catalogue = new Catalogue(view, limits, true);
  const written = catalogue.instances();
  const { expansions, stoppedBy } = settle(view, catalogue, written, limits);
  const faulty = new Map<Definition, (site: Site) => boolean>();
  for (const expansion of expansions) {
    const { instance, children } = expansion;
    for (const child of children) outcome.generated.push(generatedFrom(child, instance));
    const { definition } = instance;
    reportGaps(
      expansion,
      entryFor(faulty, definition, () => faultyPlacesIn(definition, catalogue)),
      outcome,
    );
  }
  const expanded = new Set(expansions.map(({ instance }) => instance.source.key));
  const made = expansions.flatMap(({ children }) => children.map(({ resource }) => resource));
  for (const resource of [...written, ...made].filter((each) => catalogue.expands(each) && !expanded.has(each.key))) {
    const reason = stoppedBy[0] ? whyStopped(stoppedBy[0], resource) : whyNotExpanded(resource, catalogue);
    outcome.report(PREVIEW_RULES.leftOut, resource, [], `${NOT_PREVIEWED} ${reason}`);
  }
  for (const finding of written.length === 0 ? stoppedBy : []) outcome.findings.push(asNote(finding));
  reportOrphans(view, catalogue, outcome);
  return outcome;
}

/** For `explain`: the run of an instance, or of a definition that instantiates itself. */
export function previewsOf(source: Resource, view: View, limits: Limits): Expansion[] {
  const catalogue = new Catalogue(view, limits, true);
  if (catalogue.declaring(source).length === 0 && !isKind(source, RESOURCE_GRAPH_DEFINITION)) return [];
  const { expansions } = settle(view, catalogue, catalogue.instances(), limits);
  return expansions.filter(({ instance }) => instance.source.key === source.key);
}

/** Previews share their limits, so one that runs away stops them all. */
function whyStopped({ on, message }: RawFinding, instance: Resource): string {
  return on === 'settings' || on.key === instance.key ? message : `Previews stopped at ${describe(on)}. ${message}`;
}

/** A definition may only have moved to another app, so the children of its instances are not taken to be removed. */
function reportOrphans(view: View, catalogue: Catalogue, outcome: Outcome): void {
  for (const definition of view.base.list(RESOURCE_GRAPH_DEFINITION)) {
    const kind = declaredKind(definition.object);
    if (!kind || catalogue.declaring(kind).length > 0) continue;
    const message = `${NOT_PREVIEWED} ${describe(definition)} no longer declares its kind here.`;
    for (const instance of view.sources.list(kind)) outcome.report(PREVIEW_RULES.leftOut, instance, [], message);
  }
}

function whyNotExpanded(resource: Resource, catalogue: Catalogue): string {
  const [entry, rival] = catalogue.definitionsOf(resource);
  return rival || !entry ? 'Several definitions declare its kind.' : `${describe(entry.resource)} has faults.`;
}

function reportGaps(
  { instance: { source, definition }, findings, steps }: Expansion,
  isFaulty: (site: Site) => boolean,
  outcome: Outcome,
): void {
  const misfit = findings.find(({ rule }) => rule === RULES.instance);
  if (misfit) {
    const reason =
      source.name === '' || isUnknown(source.name)
        ? 'Only the cluster knows its name'
        : `It does not fit its schema at ${formatPath(misfit.path ?? [])}`;
    outcome.report(PREVIEW_RULES.leftOut, source, [], `${NOT_PREVIEWED} ${reason}.`);
    return;
  }
  // A watch may match more in the cluster than here, and then the expression may well succeed.
  const isCertain = ({ rule }: RawFinding): boolean => rule === RULES.evaluation && !definition.isDecorator;
  for (const finding of findings) {
    if (definition.resource.role === 'item' && finding.writtenAt && isFaulty(finding.writtenAt)) {
      const message = `Some of what kro will make of this is not previewed, since ${describe(definition.resource)} has faults.`;
      outcome.report(PREVIEW_RULES.leftOut, source, [], message);
    } else outcome.findings.push(isCertain(finding) ? asFailure(finding) : asNote(finding));
  }
  for (const step of steps) {
    if (!('undecided' in step) || !('template' in step.node.action)) continue;
    const message = `Resource "${step.node.id}" of ${describe(definition.resource)} is left out of the preview, since only the cluster knows ${step.undecided}.`;
    const writtenAt = { on: definition.resource, path: step.node.path };
    outcome.findings.push({ rule: PREVIEW_RULES.leftOut, on: source, message, writtenAt });
  }
}

function asFailure(finding: RawFinding): RawFinding {
  return { ...finding, rule: PREVIEW_RULES.fails, message: `${finding.message} As it is, kro cannot make the object.` };
}

function asNote(finding: RawFinding): RawFinding {
  return { ...finding, rule: PREVIEW_RULES.leftOut, message: `${finding.message} It is left out of the preview.` };
}
