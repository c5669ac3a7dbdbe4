// One walk over a template or patch beside the pod schema. It renders strings, types results and checks fields.
import { type FieldPath, formatPath } from '../../../lib/field-path';
import type { Rule } from '../../../lib/function';
import { type Piece, type Printed, textOfPiece } from '../../../lib/go-template/execute';
import { functionNamed } from '../../../lib/go-template/functions';
import { type Budget, checkDepth } from '../../../lib/go-template/limits';
import { TemplateError } from '../../../lib/go-template/syntax';
import { textOf } from '../../../lib/go-template/values';
import { isList, type Json, type JsonMap, type MutableMap, setOwn, showValue } from '../../../lib/json';
import { isMergeDirective, listOfDirective } from '../../../lib/kubernetes/strategic-merge';
import type { Schema, SchemaType } from '../../../lib/schema/schema';
import { hasType, wrongType } from '../../../lib/schema/value-types';
import { didYouMean } from '../../../lib/text';
import { parseYaml, YamlError } from '../../../lib/yaml/read';
import { resolvePlain } from '../../../lib/yaml/scalar';
import { RULES } from '../spec/rules';
import type { Pass, ReportFault } from './pass';

/**
 * `written`: taken as it is. `template`: each string is rendered by itself, and typed.
 * `result`: it came out of a template, so its scalars are typed, and never rendered again.
 */
export type Mode = 'written' | 'template' | 'result';

/** A short template can make a million wrong values. This keeps their findings to some thousands. */
const STEPS_PER_FAULT = 1000;

export class PodWalk {
  /** Of the value in hand, as it is written. */
  private path: (string | number)[] = [];

  constructor(
    private readonly pass: Pass,
    private readonly reportFault: ReportFault,
    private readonly isPatch: boolean,
  ) {}

  /** What comes back is not to be used if the pass has failed. */
  walk(value: Json, schema: Schema | undefined, mode: Mode, path: FieldPath = []): Json {
    return this.startingAt(path, () => this.visit(value, schema, mode)) ?? null;
  }

  /** The same for a value that is to be an element of a list, and so may become several, or none. */
  walkElement(element: Json, schema: Schema | undefined, mode: Mode, path: FieldPath): readonly Json[] {
    const elements: Json[] = [];
    this.startingAt(path, () => this.addElement(element, schema, mode, elements));
    return elements;
  }

  private startingAt<T>(path: FieldPath, work: () => T): T | undefined {
    this.path = [...path];
    try {
      return work();
    } catch (error) {
      this.reportError(error);
      return undefined;
    }
  }

  private report(rule: Rule, message: string): void {
    this.pass.options.budget.spend(STEPS_PER_FAULT);
    this.reportFault(rule, [...this.path], message);
  }

  private reportError(error: unknown): void {
    const [rule, message, line = 1] = this.pass.explain(error);
    this.reportFault(rule, [...this.path], message, line > 1 ? line : undefined);
  }

  private get fieldName(): string {
    return formatPath(this.path) || 'the pod template';
  }

  private visit(value: Json, schema: Schema | undefined, mode: Mode): Json {
    this.pass.options.budget.spendOnText(typeof value === 'string' ? value.length : 0);
    if (value === null) return value;
    if (typeof value !== 'object') return this.visitScalar(value, schema, mode);
    checkDepth(this.path.length);
    if (schema && !hasType(value, schema.type, true)) return this.misfit(RULES.valueType, value, schema);
    return isList(value) ? this.visitList(value, schema?.child(0), mode) : this.visitMap(value, schema, mode);
  }

  private misfit(rule: Rule, value: Json, schema: Schema): Json {
    this.report(rule, `${this.fieldName} has the wrong type. ${wrongType(value, schema.type)}`);
    return value;
  }

  private visitScalar(value: Json, schema: Schema | undefined, mode: Mode): Json {
    if (mode === 'template' && isTemplate(value)) {
      return this.rendered(value, (pieces) => this.printed(pieces, schema)) ?? null;
    }
    if (!schema) return value;
    if (schema.type === 'object' || schema.type === 'array') return this.misfit(RULES.valueType, value, schema);
    if (mode === 'result' || (mode === 'template' && typeof value === 'string')) {
      return typedScalar(value, schema.type) ?? this.misfit(RULES.valueType, value, schema);
    }
    return hasType(value, schema.type, true) ? value : this.misfit(RULES.podField, value, schema);
  }

  /** Undefined after a fault. Only a spent budget ends the walk. */
  private rendered<T>(text: string, use: (pieces: readonly Piece[]) => T): T | undefined {
    const depth = this.path.length;
    try {
      const pieces = this.pass.render(text, (error) => this.reportError(error));
      return pieces && use(pieces);
    } catch (error) {
      this.path.length = depth;
      if (this.pass.options.budget.isSpent) throw error;
      this.reportError(error);
      return undefined;
    }
  }

  private printed(pieces: readonly Piece[], schema: Schema | undefined): Json {
    return this.visitScalar(pieces.map(textOfPiece).join(''), schema, 'result');
  }

  private visitList(list: readonly Json[], schema: Schema | undefined, mode: Mode): readonly Json[] {
    const result: Json[] = [];
    list.forEach((element, index) => {
      this.path.push(index);
      this.addElement(element, schema, mode, result);
      this.path.pop();
    });
    // The first `push` makes room for 17 elements, and the copy has none to spare.
    return result.slice();
  }

  private addElement(element: Json, schema: Schema | undefined, mode: Mode, list: Json[]): void {
    if (mode === 'template' && isTemplate(element)) {
      this.rendered(element, (pieces) => this.splice(pieces, schema, list));
    } else {
      list.push(this.visitElement(element, schema, mode));
    }
  }

  private splice(pieces: readonly Piece[], schema: Schema | undefined, list: Json[]): void {
    const items = splicedItems(pieces, this.pass.options.budget);
    if (!items) list.push(this.printed(pieces, schema));
    for (const item of items ?? []) list.push(this.visitElement(item, schema, 'result'));
  }

  private visitElement(element: Json, schema: Schema | undefined, mode: Mode): Json {
    if (element === null && schema) {
      const message = `${this.fieldName} is null. Remove the element, or quote it if it is meant as text.`;
      this.report(RULES.valueType, message);
    }
    return this.visit(element, schema, mode);
  }

  private visitMap(map: JsonMap, schema: Schema | undefined, mode: Mode): JsonMap {
    const result: MutableMap = {};
    for (const written in map) {
      const value = map[written];
      if (value === undefined) continue;
      this.path.push(written);
      if (mode === 'result' && this.isPatch && isMergeDirective(written)) {
        this.report(RULES.template, `a value holds the directive ${written}; write it in the patch itself.`);
      }
      const key = mode === 'template' && isTemplate(written) ? this.renderedKey(written, map, result) : written;
      if (key !== undefined) setOwn(result, key, this.visit(value, schema && this.schemaOfField(schema, key), mode));
      this.path.pop();
    }
    return result;
  }

  private renderedKey(written: string, map: JsonMap, result: JsonMap): string | undefined {
    const key = this.rendered(written, (pieces) => pieces.map(textOfPiece).join(''));
    if (key === undefined) return undefined;
    if (isMergeDirective(key)) this.report(RULES.template, `a key renders to the directive ${key}; write it out.`);
    if (Object.hasOwn(map, key) || Object.hasOwn(result, key)) {
      this.report(RULES.template, `a key renders to ${showValue(key)}, which the map already has.`);
    }
    return key;
  }

  /** Reports a field that the schema lacks. */
  private schemaOfField(parent: Schema, key: string): Schema | undefined {
    const isDirective = this.isPatch && key.startsWith('$') && isMergeDirective(key);
    const name = isDirective ? listOfDirective(key) : key;
    if (name === undefined) return undefined;
    const schema = parent.child(name);
    if (!schema && parent.fieldNames.length > 0) {
      const advice = didYouMean(name, parent.fieldNames) || ' Remove it, or check its indentation.';
      this.report(RULES.podField, `unknown field ${this.fieldName}.${advice}`);
    }
    return schema;
  }
}

function isTemplate(value: Json): value is `${string}{{${string}` {
  return typeof value === 'string' && value.includes('{{');
}

/** The items that replace a list element, if it printed nothing, or one list and nothing else. Throws TemplateError. */
function splicedItems([piece, next]: readonly Piece[], budget: Budget): readonly Json[] | undefined {
  if (!piece) return [];
  if (next || piece.kind !== 'value' || piece.inLoop) return undefined;
  if (isList(piece.value)) return piece.value;
  if (typeof piece.value !== 'string' || !piece.value.startsWith('- ') || !isVariable(piece)) return undefined;
  budget.spend(piece.value.length);
  try {
    const items = parseYaml(piece.value, { scalarsAsText: true });
    return isList(items) ? items : undefined;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const fault = `${piece.action.source} starts with "- " but is not a YAML list, at its line ${error.line}`;
    throw new TemplateError(`${fault}: ${error.message}`, piece.action.line);
  }
}

/** A literal is meant as text, and so is what a function made, such as toYaml. */
function isVariable({ action: { value } }: Printed): boolean {
  return value.kind === 'call' ? functionNamed(value.name).selects === true : value.kind !== 'literal';
}

/** A rendered scalar as a field of that type holds it, or undefined if it does not fit. */
function typedScalar(value: Json, type: SchemaType): Json | undefined {
  const text = textOf(value);
  switch (type) {
    case 'string':
    case 'quantity':
      return text;
    case 'int-or-string':
      return /^\d{1,15}$/.test(text) ? Number(text) : text;
    case 'any':
      return value;
    default: {
      // Read as YAML would read it unquoted, so that a file mode of 0644 is octal.
      const read = /^[\w.+-]+$/.test(text) ? resolvePlain(text) : undefined;
      if (type === 'boolean') return typeof read === 'boolean' ? read : undefined;
      const isInteger = Number.isInteger(read) || typeof read === 'bigint';
      return isInteger || (type === 'number' && typeof read === 'number' && Number.isFinite(read)) ? read : undefined;
    }
  }
}
