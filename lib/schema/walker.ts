// One pass over a value does what the API server does in four: prune nulls, apply defaults, find unknown fields and
// validate. A valid value that needs no change is returned as it is, and nothing is allocated for it.
import type { RuleAllowance } from '../cel/allowance';
import type { FieldPath } from '../field-path';
import {
  canonicalJson,
  copyOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  type MutableMap,
  own,
  setOwn,
  showValue,
  valueAt,
  withoutKeys,
} from '../json';
import { didYouMean } from '../text';
import { metadataSchema } from './built-in';
import { ruleFaults, type RuleSite } from './cel-rules';
import type { SchemaFault } from './fault';
import { isTextFormat, overflowFault } from './formats';
import type { Alternatives, Schema } from './schema';
import { hasType, wrongType, ZERO_VALUES } from './value-types';

const QUANTITY_WITHOUT_DIGITS = /^(?=.)[+-]?\.?([KMGT]i|[numkMGTPE]|[eE][+-]?\d+)?$/;
/** A custom kind may have such a time, but Go's own parser refuses it. */
const LOWER_CASE_TIME = /^\d{4}-\d\d-\d\dt|:\d\d(\.\d+)?z$/;

export interface WalkOptions {
  /**
   * Read the value as the server decodes its own kinds: no field is required, list keys may repeat, a null is the
   * zero value and a quantity may be a float. Otherwise it is read as a custom resource.
   */
  readonly builtIn?: boolean;
  /** The value is a whole custom object, which has `apiVersion`, `kind` and `metadata` whatever its schema says. */
  readonly isResource?: boolean;
  /** The kind has a status subresource, so the server looks in `status` for unknown fields only, and drops it. */
  readonly dropsStatus?: boolean;
  /** The value before the change, for rules that use `oldSelf`. */
  readonly old?: Json;
  /** What its rules share with those of other objects. */
  readonly allowance?: RuleAllowance;
}

/** An element of a set or a keyed list in a built-in kind, which has the key of an earlier one. */
export interface RepeatedKey {
  /** Of the list. */
  readonly path: FieldPath;
  readonly index: number;
  readonly key: string;
}

export interface Walked {
  /** With defaults and without nulls. Unknown fields and values of the wrong type stay. */
  readonly value: Json;
  readonly faults: readonly SchemaFault[];
  readonly repeatedKeys: readonly RepeatedKey[];
}

export function applySchema(schema: Schema, input: Json, options: WalkOptions = {}): Walked {
  const walk = new Walk(options.builtIn ?? false, options.isResource ? schema : undefined);
  const value = walk.visit(schema, input);
  const { repeatedKeys } = walk;
  if (walk.faults.length === 0 && walk.ruleSites.length === 0) return { value, faults: walk.faults, repeatedKeys };
  const counts = ({ path }: Pick<SchemaFault, 'path'>): boolean => !options.dropsStatus || path[0] !== 'status';
  const faults = walk.faults.filter((fault) => fault.kind === 'unknown-field' || counts(fault));
  // As in the server, rules are not run on data that lacks the shape they were written for.
  if (walk.ruleSites.length === 0 || faults.some(({ kind }) => kind === 'type' || kind === 'required')) {
    return { value, faults, repeatedKeys };
  }
  const old = options.old === undefined ? undefined : new Walk(false, undefined).visit(schema, options.old);
  const budget = options.allowance?.budgetFor(value);
  const onRules = ruleFaults(walk.ruleSites.filter(counts), schema, { value, old }, budget);
  return { value, faults: faults.concat(onRules), repeatedKeys };
}

/** A custom object with its defaults and without nulls. No rule is run. */
export function defaultedResource(schema: Schema, object: Json): Json {
  return new Walk(false, schema).visit(schema, object);
}

class Walk {
  readonly faults: SchemaFault[] = [];
  readonly ruleSites: RuleSite[] = [];
  readonly repeatedKeys: RepeatedKey[] = [];
  private readonly path: (string | number)[] = [];
  /** Inside allOf, anyOf, oneOf and not, a schema names only the fields that it tests. */
  private inBranch = false;

  constructor(
    private builtIn: boolean,
    private readonly resourceSchema: Schema | undefined,
  ) {}

  visit(schema: Schema, input: Json): Json {
    if (input === null && (schema.nullable || schema.type === 'any')) return input;
    if (!hasType(input, schema.type, this.builtIn)) {
      this.reportType(schema, input);
      return input;
    }
    const value = isList(input) ? this.visitList(schema, input) : isMap(input) ? this.visitMap(schema, input) : input;
    if (typeof value !== 'object' || schema.constraints.length > 0) this.checkConstraints(schema, value);
    if (schema.alternatives) this.checkAlternatives(schema.alternatives, value);
    if (schema.hasRules) this.ruleSites.push({ schema, value, path: [...this.path] });
    return value;
  }

  private report(kind: SchemaFault['kind'], message: string, step?: string | number): void {
    this.faults.push({ kind, message, path: step === undefined ? [...this.path] : [...this.path, step] });
  }

  private checkConstraints({ type, format, constraints }: Schema, value: Json): void {
    if (type === 'quantity' && this.builtIn && typeof value === 'string' && QUANTITY_WITHOUT_DIGITS.test(value)) {
      this.report('tolerated', `${showValue(value)} has no digits, so the server reads it as 0. Add the amount.`);
      return;
    }
    if (format === 'date-time' && this.builtIn && typeof value === 'string' && LOWER_CASE_TIME.test(value)) {
      this.report('value', `The "T" and the "Z" of the time ${showValue(value)} must be capitals.`);
      return;
    }
    for (const constraint of constraints) {
      const message = constraint(value);
      if (message !== undefined) this.report('value', message);
    }
    const overflow = overflowFault(value, format);
    if (overflow) this.report(this.builtIn || format === 'int64' ? 'value' : 'tolerated', overflow);
  }

  private reportType({ type, format }: Schema, value: Json): void {
    // By mistake, the server lets a list pass for a string that has a format.
    const isStored = !this.builtIn && type === 'string' && isList(value) && isTextFormat(format);
    this.report(isStored ? 'tolerated' : 'type', wrongType(value, type));
  }

  private visitChild(schema: Schema, step: string | number, value: Json): Json {
    if (typeof value === 'string' && schema.isAnyString) return value;
    const isUsual = this.builtIn && !this.inBranch && typeof value === 'object';
    if (isUsual && schema.passed.has(value)) return value;
    const before = this.remarks;
    this.path.push(step);
    const result = this.visit(schema, value);
    this.path.pop();
    if (isUsual && result === value && this.remarks === before) schema.passed.add(value);
    return result;
  }

  private get remarks(): number {
    return this.faults.length + this.ruleSites.length + this.repeatedKeys.length;
  }

  private visitList(schema: Schema, list: readonly Json[]): readonly Json[] {
    const { items } = schema.children;
    let copy: Json[] | undefined;
    for (let index = 0; items && index < list.length; index++) {
      const element = this.visitChild(items, index, list[index] ?? this.insteadOfNull(items) ?? null);
      if (element !== list[index]) (copy ??= [...list])[index] = element;
    }
    if (list.length > 1 && schema.listType) this.visitKeys(schema, copy ?? list);
    return copy ?? list;
  }

  private visitKeys(schema: Schema, elements: readonly Json[]): void {
    if (this.builtIn) this.noteRepeats(schema.listKeys, elements);
    else this.checkUnique(schema, elements);
  }

  /** A set has no `fields`. */
  private noteRepeats(fields: readonly string[], elements: readonly Json[]): void {
    const seen = new Set<string>();
    const textOf = (part: Json): string => (typeof part === 'string' ? part : canonicalJson(part));
    elements.forEach((element, index) => {
      const parts = fields.map((field) => textOf(valueAt(element, field) ?? (field === 'protocol' ? 'TCP' : null)));
      const key = fields.length === 0 ? textOf(element) : parts.join('/');
      if (seen.has(key)) this.repeatedKeys.push({ path: [...this.path], index, key });
      seen.add(key);
    });
  }

  /** Undefined means that the null is dropped. */
  private insteadOfNull(schema: Schema): Json | undefined {
    if (this.builtIn) return ZERO_VALUES[schema.type];
    // A null that reaches a branch has already been kept by the schema around it.
    return schema.nullable || this.inBranch ? null : schema.default;
  }

  private visitMap(schema: Schema, map: JsonMap): JsonMap {
    let copy: MutableMap | undefined;
    let dropped: string[] | undefined;
    for (const key in map) {
      const written = map[key];
      const value = written === undefined ? undefined : this.visitField(schema, key, written);
      if (value === undefined) (dropped ??= []).push(key);
      else if (value !== written) setOwn((copy ??= copyOf(map)), key, value);
    }
    if (schema.children.defaulted.length > 0) copy = this.withDefaults(schema, map, copy);
    const result = dropped ? withoutKeys(copy ?? map, dropped) : (copy ?? map);
    if (!this.builtIn && (schema.required.length > 0 || schema.isEmbeddedResource)) this.checkRequired(schema, result);
    return result;
  }

  /** `changed` is the copy of the map, if there is one yet. */
  private withDefaults(schema: Schema, map: JsonMap, changed: MutableMap | undefined): MutableMap | undefined {
    let copy = changed;
    for (const [key, field] of schema.children.defaulted) {
      if (own(map, key) === undefined) {
        setOwn((copy ??= copyOf(map)), key, this.visitChild(field, key, field.default ?? null));
      }
    }
    return copy;
  }

  private visitField(parent: Schema, key: string, value: Json): Json | undefined {
    const property = parent.property(key);
    if (parent.isEmbeddedResource || parent === this.resourceSchema) {
      if (key === 'metadata') return this.visitMetadata(property, value);
      if (!property && (key === 'apiVersion' || key === 'kind')) {
        if (typeof value !== 'string') this.report('type', wrongType(value, 'string'), key);
        return value;
      }
    }
    const schema = property ?? parent.children.values;
    if (!schema) {
      this.checkUnknown(parent, key);
      return value;
    }
    if (value !== null) return this.visitChild(schema, key, value);
    const instead = this.builtIn && property ? undefined : this.insteadOfNull(schema);
    return instead === undefined ? undefined : this.visitChild(schema, key, instead);
  }

  private checkUnknown(parent: Schema, key: string): void {
    if (parent.keepsUnknownFields || parent.type === 'any' || this.inBranch) return;
    const hint = didYouMean(key, parent.fieldNames);
    const message = `Unknown field ${showValue(key)}.${hint || ' Remove it, or check its indentation.'}`;
    this.report('unknown-field', message, key);
  }

  /** Metadata is always an ObjectMeta. A CRD can only add limits on the name. */
  private visitMetadata(limits: Schema | undefined, written: Json): Json | undefined {
    if (written === null) return undefined;
    const { builtIn, inBranch } = this;
    this.builtIn = true;
    const metadata = this.visitChild(metadataSchema(), 'metadata', written);
    this.builtIn = builtIn;
    this.inBranch = true;
    if (limits && isMap(metadata)) this.visitChild(limits, 'metadata', metadata);
    this.inBranch = inBranch;
    return metadata;
  }

  private checkRequired(schema: Schema, map: JsonMap): void {
    for (const key of schema.isEmbeddedResource
      ? new Set([...schema.required, 'apiVersion', 'kind'])
      : schema.required) {
      if (own(map, key) === undefined) this.report('required', `The field "${key}" is required; add it.`, key);
    }
  }

  private checkUnique({ listType, listKeys }: Schema, list: readonly Json[]): void {
    if (listType !== 'set' && listType !== 'map') return;
    const seen = new Set<string>();
    list.forEach((element, index) => {
      const identity =
        listType === 'set' ? element : Object.fromEntries(listKeys.map((key) => [key, valueAt(element, key)]));
      const text = canonicalJson(identity);
      if (seen.has(text)) {
        this.report('duplicate', `Duplicate entry ${showValue(identity)}; each may appear only once.`, index);
      }
      seen.add(text);
    });
  }

  private branchFaults(branch: Schema, value: Json): SchemaFault[] {
    const walk = new Walk(false, undefined);
    walk.inBranch = true;
    walk.path.push(...this.path);
    walk.visit(branch, value);
    return walk.faults;
  }

  private checkAlternatives({ allOf, anyOf, oneOf, not }: Alternatives, value: Json): void {
    for (const fault of allOf.flatMap((branch) => this.branchFaults(branch, value))) this.faults.push(fault);
    for (const [keyword, branches] of [
      ['anyOf', anyOf],
      ['oneOf', oneOf],
    ] as const) {
      const reasons = branches.flatMap((branch) => this.branchFaults(branch, value)[0]?.message ?? []);
      const matched = branches.length - reasons.length;
      if (matched === 0 && branches.length > 0) {
        this.report('value', `This fits none of the schema's alternatives (${keyword}). ${reasons.join(' Or: ')}`);
      } else if (matched > 1 && keyword === 'oneOf') {
        this.report('value', `This fits ${matched} of the schema's alternatives (oneOf); it must fit exactly one.`);
      }
    }
    if (not && this.branchFaults(not, value).length === 0) {
      this.report('value', `The schema forbids this: it must not fit ${showValue(not.source)}.`);
    }
  }
}
