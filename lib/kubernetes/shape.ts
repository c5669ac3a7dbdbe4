// What must hold before a document counts as an object at all. The rest is `validate`'s.
import type { FieldPath } from '../field-path';
import { describeType, isMap, type Json, type JsonMap, showValue } from '../json';
import { didYouMean } from '../text';

export interface ShapeFault {
  readonly field: FieldPath;
  readonly message: string;
}

const API_VERSION = /^(?:[^\s/]+\/)?[^\s/]+$/;
const KIND = /^[A-Za-z][-A-Za-z0-9]*$/;

export function looksLikeObject(value: Json): value is JsonMap {
  return isMap(value) && (value.apiVersion !== undefined || value.kind !== undefined);
}

/** With no fault, the value is a KubeObject. */
export function shapeFaults(value: JsonMap): ShapeFault[] {
  const faults = typeFaults(value);
  const { metadata } = value;
  if (isMap(metadata)) return faults.concat(metadataFaults(metadata));
  const message =
    metadata == null
      ? `This object has no metadata.${misspelt('metadata', value)} Add metadata with a name.`
      : `metadata must be a map, not ${describeType(metadata)}. Write "name: ..." under it, without a dash.`;
  return [...faults, { field: ['metadata'], message }];
}

function typeFaults(value: JsonMap): ShapeFault[] {
  const faults = [...requiredText(value, 'apiVersion'), ...requiredText(value, 'kind')];
  const { apiVersion, kind } = value;
  if (typeof apiVersion !== 'string' || typeof kind !== 'string' || faults.length > 0) return faults;
  if (!API_VERSION.test(apiVersion)) {
    faults.push({ field: ['apiVersion'], message: `The apiVersion "${apiVersion}" is not GROUP/VERSION or VERSION.` });
  }
  if (!KIND.test(kind)) {
    faults.push({ field: ['kind'], message: `The kind "${kind}" must hold only ASCII letters, digits and "-".` });
  }
  return faults;
}

function metadataFaults(metadata: JsonMap): ShapeFault[] {
  const named = Boolean(metadata.generateName) && (metadata.name == null || metadata.name === '');
  const faults = named ? [] : requiredText(metadata, 'name', ['metadata']);
  if (metadata.namespace != null && metadata.namespace !== '') {
    faults.push(...requiredText(metadata, 'namespace', ['metadata']));
  }
  for (const key of ['labels', 'annotations']) {
    if (metadata[key] == null || isMap(metadata[key])) continue;
    const message = `${key} must be a map, not ${describeType(metadata[key])}. Write "key: value" lines under it.`;
    faults.push({ field: ['metadata', key], message });
  }
  return faults;
}

function requiredText(parent: JsonMap, key: string, path: FieldPath = []): ShapeFault[] {
  const value = parent[key];
  if (typeof value === 'string' && value !== '') return [];
  const message =
    value == null || value === ''
      ? `This object has no ${key}.${misspelt(key, parent) || ' Add one.'}`
      : `${key} must be a string, but YAML reads it as ${describeType(value)}, ${showValue(value)}. Put it in quotes.`;
  return [{ field: [...path, key], message }];
}

function misspelt(key: string, parent: JsonMap): string {
  const near = Object.keys(parent).find((written) => written !== key && didYouMean(written, [key]) !== '');
  return near === undefined ? '' : ` Is "${near}" a misspelling?`;
}
