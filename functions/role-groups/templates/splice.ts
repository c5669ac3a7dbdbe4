import type { Piece, Printed } from '../../../lib/go-template/execute';
import { functionNamed } from '../../../lib/go-template/functions';
import type { Budget } from '../../../lib/go-template/limits';
import { TemplateError } from '../../../lib/go-template/syntax';
import { isList, type Json } from '../../../lib/json';
import { parseYaml, YamlError } from '../../../lib/yaml/read';

/** The items that replace a list element, if it printed nothing, or one list and nothing else. Throws TemplateError. */
export function splicedItems([piece, next]: readonly Piece[], budget: Budget): readonly Json[] | undefined {
  if (!piece) return [];
  if (next || piece.kind !== 'value' || piece.inLoop) return undefined;
  if (isList(piece.value)) return piece.value;
  if (typeof piece.value !== 'string' || !piece.value.startsWith('- ') || !isVariable(piece)) return undefined;
  budget.spend(piece.value.length);
  try {
    const items = parseYaml(piece.value, { scalarsAsText: true });
    return isList(items) ? items : undefined;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const fault = `${piece.action.source} starts with "- " but is not a YAML list, at its line ${error.line}`;
    throw new TemplateError(`${fault}: ${error.message}`, piece.action.line);
  }
}

/** A literal is meant as text, and so is what a function made, such as toYaml. */
function isVariable({ action: { value } }: Printed): boolean {
  return value.kind === 'call' ? functionNamed(value.name).selects === true : value.kind !== 'literal';
}
