import { type CelFault, compileCel, type Program } from '../cel';
import { type Json, stringAt } from '../json';

const VARIABLES = ['self', 'oldSelf'];

/** An entry of `x-kubernetes-validations`. */
export interface CelRule {
  readonly text: string;
  readonly program: Program | CelFault;
  readonly source: Json;
}

export function compileExpression(text: string): Program | CelFault {
  return compileCel(text, { dialect: 'kubernetes', variables: VARIABLES });
}

export function compileRule(source: Json): CelRule {
  const text = stringAt(source, 'rule')?.trim() ?? '';
  return { text, program: compileExpression(text), source };
}
