// Settings as flat strings, which is all that kpt's ConfigMap and Argo CD's parameters can carry.
import { entriesOf, isMap, type Json, type JsonMap, listAt, mapAt, own, valueAt, withValue } from '../lib/json';
import { parseYaml, YamlError } from '../lib/yaml/read';
import { specSchema } from './settings-schema';

/** Within a setting whose schema names no fields, such as a selector, each word is a level, but for these. */
const UNDESCRIBED = new Map([['matchLabels', { additionalProperties: { type: 'string' } }]]);

/** Sets `localQueues.localQueueName=batch` and the like in a spec. The settings check finds what is wrong with them. */
export function withDottedSettings(spec: JsonMap, dotted: JsonMap): JsonMap {
  const root = specSchema();
  return entriesOf(dotted).reduce((result, [key, value]) => {
    const { path, schema } = follow(key.split('.'), root);
    return withValue(result, path, typeof value === 'string' ? typed(value, schema) : value);
  }, spec);
}

/** In a free-form map, such as labels or rules, all that is left is one key: it may hold dots. */
function follow(words: readonly string[], schema: JsonMap): { path: string[]; schema: JsonMap } {
  const [word, ...rest] = words;
  if (word === undefined) return { path: [], schema };
  const property = own(mapAt(schema, 'properties'), word);
  const values = schema.additionalProperties;
  if (!isMap(property) && values !== undefined) return { path: [words.join('.')], schema: mapAt(values) };
  const below = follow(rest, isMap(property) ? property : (UNDESCRIBED.get(word) ?? {}));
  return { path: [word, ...below.path], schema: below.schema };
}

function typed(text: string, schema: JsonMap): Json {
  const types = [schema, ...listAt(schema, 'anyOf')].flatMap((choice) => valueAt(choice, 'type'));
  if (types.includes('string') || schema.enum !== undefined) return text;
  if (types.includes('array') && !/^\s*[-[]/.test(text)) {
    return text.split(',').flatMap((part) => (part.trim() === '' ? [] : [part.trim()]));
  }
  try {
    return parseYaml(text);
  } catch (error) {
    if (error instanceof YamlError) return text;
    throw error;
  }
}
