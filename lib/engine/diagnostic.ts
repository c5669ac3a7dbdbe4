import { entryFor } from '../collections';
import { type FieldPath, formatPath } from '../field-path';
import { type Json, stringAt } from '../json';
import { mayHoldSecret } from '../kubernetes/secrets';
import { compareText } from '../text';
import { type Locator, locatorFor } from '../yaml/locate';
import { type DocumentText, inStream } from '../yaml/stream';
import type { Origin } from './manifest';
import type { Rule, Severity } from './rules';

export interface Place {
  readonly file: string;
  /** Which document of the file, from 0. */
  readonly index?: number;
  readonly line?: number;
  readonly column?: number;
  /** The text of that line, unless it may show a Secret. */
  readonly excerpt?: string;
}

export interface ObjectReference {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
}

/** A finding as the user gets it: with its final severity, and placed in a file. */
export interface Diagnostic {
  /** The rule's id. */
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly object?: ObjectReference;
  /** As Kubernetes spells it: `spec.roles[0].name`. */
  readonly field?: string;
  readonly place?: Place;
}

/** Finds fields in their files. A document is parsed for positions only if it has a finding, and only once. */
export class Locations {
  private readonly documents = new Map<DocumentText, { readonly locate: Locator; readonly lines: string[] }>();

  placeOf(origin: Origin | undefined, path: FieldPath = [], lineOffset?: number): Place | undefined {
    if (origin?.file === undefined) return undefined;
    const { file, index, document } = origin;
    if (!document) return { file, index };
    const { locate, lines } = entryFor(this.documents, document, () => ({
      locate: locatorFor(document.text),
      lines: mayHoldSecret(document.text) ? [] : document.text.split('\n'),
    }));
    const { line, column } = locate([...(origin.path ?? []), ...path], lineOffset);
    return { file, index, ...inStream(document, { line, column }), excerpt: lines[line - 1] };
  }
}

/** A fault in the input itself, which may be too broken to be a resource. */
export function diagnose(
  rule: Rule,
  message: string,
  { object, origin, field }: { readonly object?: Json; readonly origin?: Origin; readonly field?: FieldPath } = {},
  locations = new Locations(),
): Diagnostic {
  return {
    rule: rule.id,
    severity: rule.severity,
    message,
    object: referenceTo(object),
    field: field?.length ? formatPath(field) : undefined,
    place: locations.placeOf(origin, field),
  };
}

export function referenceTo(object: Json | undefined): ObjectReference | undefined {
  const kind = stringAt(object, 'kind');
  if (kind === undefined) return undefined;
  const name = stringAt(object, 'metadata', 'name') ?? stringAt(object, 'metadata', 'generateName') ?? '';
  const namespace = stringAt(object, 'metadata', 'namespace');
  return { apiVersion: stringAt(object, 'apiVersion') ?? '', kind, name, ...(namespace ? { namespace } : {}) };
}

/** A key for matching findings with the objects that they are on. */
export function identityOf(object: Omit<ObjectReference, 'apiVersion'> | undefined): string {
  return [object?.kind, object?.namespace, object?.name].join('\0');
}

/** `FILE:LINE:COLUMN`, or as much of it as is known. */
export function formatPlace(place: Place | undefined): string {
  return [place?.file, place?.line, place?.column].filter((part) => part !== undefined).join(':');
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** By place, then by object and text, with exact repeats left out. */
export function inStableOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const digits = (number = 0): string => String(number).padStart(10, '0');
  const keyed = diagnostics.map((diagnostic): [string, Diagnostic] => {
    const { place, object, field, rule, message } = diagnostic;
    const where = [place?.file, digits(place?.line), digits(place?.column), digits(place?.index)];
    return [[...where, object?.kind, object?.namespace, object?.name, field, rule, message].join('\0'), diagnostic];
  });
  return [...new Map(keyed)].sort(([a], [b]) => compareText(a, b)).map(([, diagnostic]) => diagnostic);
}
