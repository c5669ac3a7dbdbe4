import type { JsonMap } from '../json';

/** The JSON Schema of a map in the settings: it has these keys and no others. */
export function fields(description: string, properties: JsonMap, required?: readonly string[]): JsonMap {
  return { description, type: 'object', additionalProperties: false, properties, ...(required && { required }) };
}
