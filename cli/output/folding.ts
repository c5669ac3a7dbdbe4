// One mistake in a template can be a thousand findings. People read it once.
import { groupBy } from '../../lib/collections';
import type { Finding } from '../../lib/engine/finding';
import { findingLines } from './finding-lines';

/** Up to this many findings of one rule on one field are all shown. */
const MOST_ALIKE = 5;
/** And up to this many of one rule, whatever the field. */
const MOST_OF_A_RULE = 20;

export interface Fold {
  readonly shown: Finding;
  readonly others: readonly Finding[];
}

/** Keeps the order. Each finding is in exactly one fold. */
export function folded(findings: readonly Finding[]): Fold[] {
  const othersOf = new Map<Finding, readonly Finding[]>();
  for (const ofRule of groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()) {
    const alike = groupBy(ofRule, ({ object, field = '' }) => `${object?.kind ?? ''} ${field.replace(/\[.*?\]/g, '')}`);
    const folds = [...alike.values()].flatMap((all) => (all.length > MOST_ALIKE ? [all] : all.map((one) => [one])));
    for (const [shown, ...others] of folds.length > MOST_OF_A_RULE ? [ofRule] : folds) {
      if (shown) othersOf.set(shown, others);
    }
  }
  return findings.flatMap((shown) => {
    const others = othersOf.get(shown);
    return others ? [{ shown, others }] : [];
  });
}

/** One line for each fold, errors first, for a command whose main output is something else. */
export function foldedLines(findings: readonly Finding[]): string[] {
  const isError = ({ severity }: Finding): number => Number(severity === 'error');
  return folded(findings.toSorted((a, b) => isError(b) - isError(a))).map(
    ({ shown, others }) => findingLines([shown]).trimEnd() + (others.length > 0 ? ` (and ${others.length} more)` : ''),
  );
}
