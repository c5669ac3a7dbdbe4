// Equal changes, told once.
import { groupBy, unique } from '../../../lib/collections';
import { canonicalJson } from '../../../lib/json';
import { qualifiedName, referenceTo } from '../../../lib/kubernetes/identity';
import { kindKey } from '../../../lib/kubernetes/object';
import { compareText, plural } from '../../../lib/text';
import { countOfKind } from '../../output/counts';
import type { Comparison, ObjectChange } from './comparison';
import { HAZARD_TITLES } from './hazards';

/** The same change from more causes than this is one group: it was made to all of them, or to the settings. */
const MOST_CAUSES = 3;
const ACTIONS = ['added', 'changed', 'removed'] as const;

export interface Group extends Pick<ObjectChange, 'action' | 'fields' | 'hazards' | 'keptBy'> {
  readonly cause: string;
  /** "412 LimitRanges", or "Deployment shop/web". */
  readonly subject: string;
  readonly names: readonly string[];
}

/** What hurts comes first, then what reaches the most objects. */
export function groupsOf({ changes }: Comparison): Group[] {
  const equal = groupBy(changes, ({ action, output, cause, fields, hazards, keptBy = '' }) =>
    canonicalJson([action, kindKey(output.resource), cause.maker ?? '', fields, hazards, keptBy]),
  );
  const groups = [...equal.values()].flatMap((all) => {
    const byCause = groupBy(all, ({ cause }) => cause.name);
    if (byCause.size <= MOST_CAUSES) return [...byCause].flatMap(([name, some]) => group(name, some));
    const maker = all[0]?.cause.maker;
    return group(maker === undefined ? plural(byCause.size, 'file') : `${maker}, for ${byCause.size} sources`, all);
  });
  const hurts = ({ hazards }: Group): number => Number(hazards.length > 0);
  return groups.sort((a, b) => hurts(b) - hurts(a) || b.names.length - a.names.length || compareText(a.cause, b.cause));
}

function group(cause: string, changes: readonly ObjectChange[]): Group[] {
  const names = changes.map(({ output: { resource, object } }) =>
    qualifiedName({ namespace: resource.namespace, name: referenceTo(object)?.name ?? '' }),
  );
  return changes.slice(0, 1).map(({ action, fields, hazards, keptBy, output: { resource } }) => {
    const subject = names.length > 1 ? countOfKind(names.length, resource.kind) : `${resource.kind} ${names.join('')}`;
    return { action, fields, hazards, keptBy, cause, subject, names };
  });
}

/** "changed", or "removed from the output, and kept in the cluster (Prune=false)". */
export function actionOf({ action, keptBy }: Group): string {
  return keptBy === undefined ? action : `${action} from the output, and kept in the cluster (${keptBy})`;
}

export function countsOf({ changes, unchanged }: Comparison): Record<string, number> {
  const counts = ACTIONS.map((wanted) => [wanted, changes.filter(({ action }) => action === wanted).length] as const);
  return { ...Object.fromEntries(counts), unchanged };
}

/** "1 added, 3 changed, 0 removed, 20 unchanged". */
export function summaryOf(comparison: Comparison): string {
  if (comparison.changes.length === 0) return `No changes in ${plural(comparison.unchanged, 'object')}`;
  return Object.entries(countsOf(comparison))
    .map(([action, count]) => `${count} ${action}`)
    .join(', ');
}

/** "Pods restart: 3 objects", for each type of hazard that the change has. */
export function hazardSummaries({ changes }: Comparison): string[] {
  const types = changes.flatMap(({ hazards }) => unique(hazards.map(({ type }) => type)));
  return Object.entries(HAZARD_TITLES).flatMap(([type, title]) => {
    const count = types.filter((each) => each === type).length;
    return count > 0 ? [`${title}: ${plural(count, 'object')}`] : [];
  });
}
