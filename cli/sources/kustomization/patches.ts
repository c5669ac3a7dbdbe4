// Which line of a patch wrote a field of a built object.
import type { Author, ParsedDocument } from '../../../lib/engine/manifest';
import type { FieldPath } from '../../../lib/field-path';
import { isList, type Json, stringAt, valueAt } from '../../../lib/json';
import { pointerSteps } from '../../../lib/json-patch';
import { compileRegex } from '../../../lib/regex';
import { asValueOnly, authorAt, isSameValue, itemsOf, pathIn } from '../build/authors';

/** The fields that only say which object a patch is for. */
const ADDRESS = /^(?:|apiVersion|kind|metadata(?:\.name(?:space)?)?)$/;

export interface Patch {
  /** A strategic merge patch, or the list of a JSON patch. */
  readonly document: ParsedDocument;
  readonly target: Json | undefined;
}

/** A field of a built object. */
export interface BuiltField {
  readonly built: Json;
  /** The object's name in its own file, before any overlay renamed it. */
  readonly firstName: string;
  readonly path: FieldPath;
  readonly lineOffset?: number;
}

export function nameOf(object: Json | undefined): string {
  return stringAt(object, 'metadata', 'name') ?? '';
}

/** The latest first. Label selectors are not looked at: an author must also have the field's value to come first. */
export function patchAuthors({ document, target }: Patch, field: BuiltField): Author[] {
  const kind = stringAt(target ?? document.object, 'kind');
  const name = target ? stringAt(target, 'name') : nameOf(document.object);
  const isOfKind = kind === undefined || matches(kind, stringAt(field.built, 'kind') ?? '');
  if (!isOfKind || (name !== undefined && !isNamed(field, name))) return [];
  if (isList(document.object)) {
    return itemsOf(document)
      .reverse()
      .flatMap((each) => operationAuthors(each, field));
  }
  return ADDRESS.test(field.path.join('.')) ? [] : writtenIn(document, field);
}

/** The field in a document of the same shape as the object, if the document has it. */
export function writtenIn(document: ParsedDocument, { built, path, lineOffset }: BuiltField): Author[] {
  const own = pathIn(document.object, built, path);
  return own.length === path.length ? authorAt(document, own, lineOffset) : [];
}

/** By its first name, its last, or one in between. */
export function isNamed({ built, firstName }: BuiltField, name: string): boolean {
  const isBetween = nameOf(built).includes(name) && name.includes(firstName);
  return isBetween || matches(name, firstName) || matches(name, nameOf(built));
}

function matches(pattern: string, text: string): boolean {
  // Most are plain names, in which only a dot is special.
  if (/^[\w.-]*$/.test(pattern)) {
    return pattern.length === text.length && pattern.split('').every((each, at) => each === '.' || each === text[at]);
  }
  const regex = compileRegex(`^(?:${pattern})$`);
  return 'test' in regex && regex.test(text);
}

function operationAuthors(operation: ParsedDocument, { built, path }: BuiltField): Author[] {
  const steps = pointerSteps(valueAt(operation.object, 'path')) ?? [];
  const isAt = (step: string, depth: number): boolean => step === String(path[depth]);
  const leadsThere = steps.every((step, depth) => isAt(step, depth) || typeof path[depth] === 'number');
  if (steps.length === 0 || !leadsThere) return [];
  const written = valueAt(operation.object, 'value');
  const value = valueAt(built, ...path.slice(0, steps.length));
  const rest = path.slice(steps.length);
  const own = pathIn(written, value, rest);
  const isSame = isSameValue(valueAt(written, ...own), valueAt(value, ...rest));
  if (own.length < rest.length || (!steps.every(isAt) && !isSame)) return [];
  if (rest.length > 0) return authorAt(operation, ['value', ...own]);
  const atPath = authorAt(operation, ['path']).map((author) => ({ ...author, value: written ?? null }));
  return [...(written === undefined ? [] : asValueOnly(authorAt(operation, ['value']))), ...atPath];
}
