// One mistake in a template can be a thousand findings. People read it once.
import { groupBy } from '../../lib/collections';
import type { Diagnostic } from '../../lib/engine/diagnostic';
import { findingLines } from '../output/finding-lines';

/** Up to this many findings of one rule on one field are all shown. */
const MOST_ALIKE = 5;
/** And up to this many of one rule, whatever the field. */
const MOST_OF_A_RULE = 20;

export interface Fold {
  readonly shown: Diagnostic;
  readonly others: readonly Diagnostic[];
}

/** Keeps the order. Each finding is in exactly one fold. */
export function folded(diagnostics: readonly Diagnostic[]): Fold[] {
  const othersOf = new Map<Diagnostic, readonly Diagnostic[]>();
  for (const ofRule of groupBy(diagnostics, ({ rule, severity }) => `${rule} ${severity}`).values()) {
    const alike = groupBy(ofRule, ({ object, field = '' }) => `${object?.kind ?? ''} ${field.replace(/\[.*?\]/g, '')}`);
    const folds = [...alike.values()].flatMap((all) => (all.length > MOST_ALIKE ? [all] : all.map((one) => [one])));
    for (const [shown, ...others] of folds.length > MOST_OF_A_RULE ? [ofRule] : folds) {
      if (shown) othersOf.set(shown, others);
    }
  }
  return diagnostics.flatMap((shown) => {
    const others = othersOf.get(shown);
    return others ? [{ shown, others }] : [];
  });
}

/** One line for each fold, errors first, for a command whose main output is something else. */
export function foldedLines(diagnostics: readonly Diagnostic[]): string[] {
  const isError = ({ severity }: Diagnostic): number => Number(severity === 'error');
  return folded(diagnostics.toSorted((a, b) => isError(b) - isError(a))).map(
    ({ shown, others }) => findingLines([shown]).trimEnd() + (others.length > 0 ? ` (and ${others.length} more)` : ''),
  );
}
