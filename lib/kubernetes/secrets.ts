// Findings and diffs end up in logs and pull requests, so they never show what a Secret holds.
import type { FieldPath } from '../field-path';
import { entriesOf, isList, isMap, type Json, showValue, stringAt, valueAt } from '../json';
import { SECRET } from './kinds';

const HIDDEN = '(hidden)';

/** It repeats the whole object, and so any Secret in it. */
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Every other field is hidden, since a misspelt `data` holds the same values. */
const OPEN_FIELDS: readonly unknown[] = ['apiVersion', 'kind', 'metadata', 'type', 'immutable'];
const SECRET_IN_TEXT = /\bkind\W+Secret(?:List)?\b|\bsecretGenerator\b|\bstringData\b/i;
/** A string in quotes, perhaps cut short, or the key that a lookup missed. A suggested name is no value. */
const QUOTED_VALUE = /(?:did you mean )?"((?:[^"\\]|\\.)*)"?|(?<=no such key: )(.+?)(?=, in |\. Set the |$)/gs;
/** Where kustomize repeats its input: a generator's literals, a transformer's settings, an inline patch. */
const KUSTOMIZE_QUOTE =
  /(?<=literal sources \[).*(?=\]: invalid)|(?<=invalid literal source ).*(?=, expected)|(?<=with config: `).*(?=`)|(?<=\[patch: ").*(?="\])/gs;

/** Whether a document's lines may show a Secret: its own, a template's, or a kustomization's literals. */
export function mayHoldSecret(text: string): boolean {
  return SECRET_IN_TEXT.test(text);
}

/** Whether the value under a key is secret, in an object or in a template nested at any depth. */
function isSecretField(parent: Json | undefined, key: string | number): boolean {
  return key === LAST_APPLIED || (stringAt(parent, 'kind') === SECRET.kind && holdsData(parent, key));
}

/** A reference to a Secret has its `kind` too, but no `metadata`. */
function holdsData(secret: Json | undefined, key: string | number): boolean {
  if (key === 'data' || key === 'stringData') return true;
  return !OPEN_FIELDS.includes(key) && valueAt(secret, 'metadata') !== undefined;
}

export function isSecretPath(object: Json | undefined, path: FieldPath): boolean {
  return path.some((step, depth) => isSecretField(valueAt(object, ...path.slice(0, depth)), step));
}

/** A copy that is safe to show. A Secret's keys stay. */
export function withoutSecrets(value: Json, isSecret = false): Json {
  if (isMap(value)) {
    const shown = ([key, child]: [string, Json]): [string, Json] => [
      key,
      isSecret ? HIDDEN : withoutSecrets(child, isSecretField(value, key)),
    ];
    return Object.fromEntries(entriesOf(value).map(shown));
  }
  if (isSecret) return HIDDEN;
  return isList(value) ? value.map((element) => withoutSecrets(element)) : value;
}

/** A message about a field, without the field's value if that is secret. */
export function discreetMessage(message: string, object: Json, path: FieldPath): string {
  const value = valueAt(object, ...path);
  if (value === undefined || value === null || !isSecretPath(object, path)) return message;
  return message.replaceAll(` ${showValue(value)}`, ` ${HIDDEN}`);
}

/** A parser may quote what it stumbled on: a password that starts with `*` or `!`. */
export function discreetSyntaxMessage(message: string, line: string): string {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const said = new Set(wordsOf(message));
  const isQuoted = wordsOf(line.replace(/^[^:]*: /, '')).some((word) => said.has(word));
  return isQuoted ? 'This is not valid YAML, and may be part of a Secret. Put the value in quotes.' : message;
}

/** An expression's failure without the values that it quotes, except those written in its `source`. */
export function withoutQuotedValues(message: string, source: string): string {
  return message.replace(QUOTED_VALUE, (whole, text?: string, key?: string) =>
    whole.startsWith('did you mean') || source.includes(text ?? key ?? '') ? whole : HIDDEN,
  );
}

export function discreetKustomizeMessage(message: string): string {
  return message.replace(KUSTOMIZE_QUOTE, HIDDEN);
}
