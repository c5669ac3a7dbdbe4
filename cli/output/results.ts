import type { Diagnostic } from '../../lib/engine/diagnostic';
import type { JsonMap } from '../../lib/json';

/** A finding as the KRM functions specification spells it. Hosts know no line or column, so those are on request. */
export function resultOf({ message, severity, object, field, place, rule }: Diagnostic, withLines = false): JsonMap {
  const position = withLines ? { line: place?.line, column: place?.column } : {};
  return {
    message,
    severity,
    resourceRef: object && { ...object },
    field: field === undefined ? undefined : { path: field },
    file: place && { path: place.file, index: place.index, ...position },
    tags: { rule },
  };
}
