// The rules of `x-kubernetes-validations`.
import { attempt, Budget, CelFault, type CelValue, compileCel, fromJson, Optional, type Program } from '../cel';
import type { FieldPath } from '../field-path';
import { isEqual, type Json, listAt, stringAt, valueAt } from '../json';
import type { SchemaFault } from './fault';
import type { Schema } from './schema';

const VARIABLES = ['self', 'oldSelf'];

export interface CelRule {
  readonly text: string;
  readonly program: Program | CelFault;
  readonly source: Json;
}

/** A value whose schema has rules. */
export interface RuleSite {
  readonly schema: Schema;
  readonly value: Json;
  readonly path: FieldPath;
}

interface Revisions {
  readonly value: Json | undefined;
  readonly old: Json | undefined;
}

function compile(text: string): Program | CelFault {
  return compileCel(text, { dialect: 'kubernetes', variables: VARIABLES });
}

export function compileRule(source: Json): CelRule {
  const text = stringAt(source, 'rule')?.trim() ?? '';
  return { text, program: compile(text), source };
}

/** All the rules of one object share a budget. */
export function ruleFaults(sites: readonly RuleSite[], root: Schema, revisions: Revisions): SchemaFault[] {
  const budget = new Budget();
  return sites.flatMap((site) => {
    const old = revisions.old === undefined ? undefined : oldValueAt(root, revisions, site.path);
    return site.schema.rules.flatMap((rule) => faultOf(rule, site, old, budget) ?? []);
  });
}

/** An element has an earlier self only in a list that is keyed. */
function oldValueAt(root: Schema, revisions: Revisions, path: FieldPath): Json | undefined {
  let schema: Schema | undefined = root;
  let { value, old } = revisions;
  for (const step of path) {
    const now = valueAt(value, step);
    const keys = schema?.listType === 'map' ? schema.listKeys : undefined;
    const isSame = (element: Json): boolean | undefined =>
      keys?.every((key) => isEqual(valueAt(element, key), valueAt(now, key)));
    old = typeof step === 'string' ? valueAt(old, step) : listAt(old).find(isSame);
    [schema, value] = [schema?.child(step), now];
  }
  return old ?? undefined;
}

function faultOf(rule: CelRule, site: RuleSite, old: Json | undefined, budget: Budget): SchemaFault | undefined {
  const { program, source, text } = rule;
  if (program instanceof CelFault) return unchecked(rule, site, program);
  const isOptional = valueAt(source, 'optionalOldSelf') === true;
  if (old === undefined && !isOptional && program.references.has('oldSelf')) return undefined;
  const run = (each: Program): CelValue | CelFault =>
    attempt(() => each.evaluate(variablesOf(site, old, isOptional), budget));
  const result = run(program);
  if (result === true) return undefined;
  if (result instanceof CelFault) {
    if (result.kind !== 'error') return unchecked(rule, site, result);
    return {
      kind: 'rule',
      path: site.path,
      message: `The rule "${text}" cannot be evaluated: ${result.message}. ${stringAt(source, 'message') ?? ''}`.trim(),
    };
  }
  const message = computedMessage(source, run) ?? stringAt(source, 'message');
  const path = [...site.path, ...stepsOf(stringAt(source, 'fieldPath') ?? '')];
  return {
    kind: 'rule',
    path,
    message: message ? `${message.replace(/\.$/, '')} (the rule is "${text}").` : `This fails the rule "${text}".`,
  };
}

function variablesOf({ schema, value }: RuleSite, old: Json | undefined, isOptional: boolean): Map<string, CelValue> {
  const oldSelf = old === undefined ? undefined : fromJson(old, schema.source);
  return new Map<string, CelValue>()
    .set('self', fromJson(value, schema.source))
    .set('oldSelf', isOptional ? new Optional(oldSelf) : (oldSelf ?? null));
}

function computedMessage(source: Json, run: (program: Program) => CelValue | CelFault): string | undefined {
  const expression = stringAt(source, 'messageExpression');
  const program = expression === undefined ? undefined : compile(expression);
  const message = program === undefined || program instanceof CelFault ? undefined : run(program);
  return typeof message === 'string' && message.trim() !== '' ? message : undefined;
}

function unchecked({ text }: CelRule, { path }: RuleSite, reason: CelFault): SchemaFault {
  return { kind: 'unchecked', path, message: `The rule "${text}" is left to the cluster: ${reason.message}.` };
}

/** A rule's `fieldPath`: `.limits['example.com/gpu']`. */
function stepsOf(fieldPath: string): string[] {
  return [...fieldPath.matchAll(/\.([^.[]+)|\['([^']*)'\]/g)].map(([, plain, quoted]) => plain ?? quoted ?? '');
}
