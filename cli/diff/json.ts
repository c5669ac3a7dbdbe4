import { type Diagnostic, referenceTo } from '../../lib/engine/diagnostic';
import type { JsonMap } from '../../lib/json';
import { resultOf } from '../output/results';
import type { Comparison } from './comparison';
import { countsOf } from './groups';

/** Every object and every value, ungrouped. `summary` and `changes` are null if errors prevent a comparison. */
export function diffJson(comparison: Comparison | undefined, diagnostics: readonly Diagnostic[]): JsonMap {
  const changes = comparison?.changes.map(({ action, entry, cause, fields, hazards }) => ({
    action,
    resourceRef: { ...referenceTo(entry.resource.object) },
    cause: cause.name,
    fields,
    hazards,
  }));
  return {
    summary: comparison ? countsOf(comparison) : null,
    changes: changes ?? null,
    results: diagnostics.map((diagnostic) => resultOf(diagnostic, true)),
  };
}
