import { unique } from '../../../lib/collections';
import type { FieldPath } from '../../../lib/field-path';
import { earlierCopy, type Outcome, type Resource, type Rule, type View } from '../../../lib/function';
import { type JsonMap, mapAt } from '../../../lib/json';
import type { GroupKind } from '../../../lib/kubernetes/object';
import type { CrdIndex } from '../../../lib/schema/crd';
import { didYouMean } from '../../../lib/text';

/** Suggesting a near name reads every name, so it is only done among this many. */
const MOST_CANDIDATES = 200;

export type Report = (rule: Rule, path: FieldPath, message: string) => void;

/** One of Kueue's own objects under judgement. Values of the wrong type are the schema's to report. */
export interface Judgement {
  readonly view: View;
  readonly resource: Resource;
  readonly spec: JsonMap;
  readonly earlier: Resource | undefined;
  readonly report: Report;
  /** For a rule that Kueue's CRDs hold in CEL. Silent when such a CRD is in the input and reports it itself. */
  readonly reportForCrd: Report;
  /** The same for a rule on changes, which a CRD applies only against a base of the same version. */
  readonly reportChangeForCrd: Report;
}

export function reporter(outcome: Outcome, resource: Resource): Report {
  return (rule, path, message) => outcome.report(rule, resource, path, message);
}

export function judgements(view: View, crds: CrdIndex, kind: GroupKind, outcome: Outcome): Judgement[] {
  const resources = view.items.list(kind);
  const versionsWithRules = unique(resources.map(({ version }) => version)).filter((each) => crds.hasRules(kind, each));
  return resources.map((resource) => {
    const report = reporter(outcome, resource);
    const earlier = earlierCopy(view, resource);
    const unless = (isCovered: boolean): Report => (isCovered ? () => undefined : report);
    const hasCrd = versionsWithRules.includes(resource.version);
    const reportForCrd = unless(hasCrd);
    const reportChangeForCrd = unless(hasCrd && earlier?.role === 'base' && earlier.version === resource.version);
    return { view, resource, spec: mapAt(resource.object, 'spec'), earlier, report, reportForCrd, reportChangeForCrd };
  });
}

/**
 * The sentences for a reference to an object that is not there, or nothing. An input with no object of the kind at
 * all is a partial repository, and says nothing about what exists.
 */
export function missingReference(view: View, kind: GroupKind, name: string, effect: string): string | undefined {
  const existing = view.known.list(kind);
  if (existing.length === 0 || view.known.get(kind, name)) return undefined;
  const names = existing.length > MOST_CANDIDATES ? [] : existing.map((each) => each.name);
  const hint = didYouMean(name, names);
  return `There is no ${kind.kind} "${name}", so ${effect}.${hint || ' Add it, or pass it with --context if it is only in the cluster.'}`;
}
