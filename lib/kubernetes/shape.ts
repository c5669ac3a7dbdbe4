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
  const faults: ShapeFault[] = [];
  const { metadata } = value;
  checkType(value, faults);
  if (isMap(metadata)) checkMetadata(metadata, faults);
  else {
    const message =
      metadata == null
        ? `This object has no metadata.${misspelt('metadata', value)} Add metadata with a name.`
        : `metadata must be a map, not ${describeType(metadata)}. Write "name: ..." under it, without a dash.`;
    faults.push({ field: ['metadata'], message });
  }
  return faults;
}

function checkType(value: JsonMap, faults: ShapeFault[]): void {
  const { apiVersion, kind } = value;
  if (!isText(apiVersion)) faults.push(missingText(value, 'apiVersion'));
  if (!isText(kind)) faults.push(missingText(value, 'kind'));
  if (!isText(apiVersion) || !isText(kind)) return;
  if (!API_VERSION.test(apiVersion)) {
    faults.push({ field: ['apiVersion'], message: `The apiVersion "${apiVersion}" is not GROUP/VERSION or VERSION.` });
  }
  if (!KIND.test(kind)) {
    faults.push({ field: ['kind'], message: `The kind "${kind}" must hold only ASCII letters, digits and "-".` });
  }
}

function checkMetadata(metadata: JsonMap, faults: ShapeFault[]): void {
  const { name, generateName, namespace, labels, annotations } = metadata;
  if (!isText(name) && !(generateName && isAbsent(name))) faults.push(missingText(metadata, 'name', ['metadata']));
  if (!isText(namespace) && !isAbsent(namespace)) faults.push(missingText(metadata, 'namespace', ['metadata']));
  if (labels != null && !isMap(labels)) faults.push(notAMap('labels', labels));
  if (annotations != null && !isMap(annotations)) faults.push(notAMap('annotations', annotations));
}

function isText(value: Json | undefined): value is string {
  return typeof value === 'string' && value !== '';
}

function isAbsent(value: Json | undefined): boolean {
  return value == null || value === '';
}

function missingText(parent: JsonMap, key: string, path: FieldPath = []): ShapeFault {
  const value = parent[key];
  const message = isAbsent(value)
    ? `This object has no ${key}.${misspelt(key, parent) || ' Add one.'}`
    : `${key} must be a string, but YAML reads it as ${describeType(value)}, ${showValue(value)}. Put it in quotes.`;
  return { field: [...path, key], message };
}

function notAMap(key: string, value: Json): ShapeFault {
  const message = `${key} must be a map, not ${describeType(value)}. Write "key: value" lines under it.`;
  return { field: ['metadata', key], message };
}

function misspelt(key: string, parent: JsonMap): string {
  const near = Object.keys(parent).find((written) => written !== key && didYouMean(written, [key]) !== '');
  return near === undefined ? '' : ` Is "${near}" a misspelling?`;
}
