import type { JsonMap } from '../../../lib/json';
import type { Field } from '../field';

export interface Variable {
  /** Null unsets what a weaker layer set. */
  readonly field: Field;
  /** As the user would look for it: `templateRef.vars`. */
  readonly layer: string;
}

export type Variables = ReadonlyMap<string, Variable>;

/** The `vars` of each holder, weakest first, by top-level name. */
export function layeredVariables(holders: readonly Field[]): Variables {
  const variables = new Map<string, Variable>();
  for (const holder of holders) {
    const vars = holder.at('vars');
    const isTemplateEntry = typeof holder.path.at(-1) === 'number';
    const layer = isTemplateEntry ? `roleTemplates[${holder.key}].vars` : `${holder.key}.vars`;
    for (const name of Object.keys(vars.map)) variables.set(name, { field: vars.at(name), layer });
  }
  return variables;
}

export function valuesOf(variables: Variables): JsonMap {
  return Object.fromEntries([...variables].map(([name, { field }]) => [name, field.value]));
}
