// Follows kro v0.9.3, pkg/simpleschema.
import { type FieldPath, formatPath } from '../../../lib/field-path';
import { describeType, entriesOf, isMap, type Json, type JsonMap, mapAt, own, showValue } from '../../../lib/json';
import { MOST_NESTING } from '../../../lib/limits';
import { compileSchema, type Schema } from '../../../lib/schema/schema';
import { applySchema } from '../../../lib/schema/walker';
import { didYouMean } from '../../../lib/text';
import { type SchemaField, SchemaError, withMarkers } from './markers';
import { type ReportDefinitionFault, RULES } from './rules';

const FREE_FORM: JsonMap = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

const BASIC_TYPES: Readonly<Record<string, JsonMap>> = {
  string: { type: 'string' },
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
  float: { type: 'number' },
  object: FREE_FORM,
};

/** With every use of a custom type spelt out. Thirty types that each use the next twice would make a billion. */
const MOST_FIELDS = 100_000;

const SCHEMA_PATH = ['spec', 'schema'];

/** The schema of a whole instance, from a definition's `spec.schema`. */
export function instanceSchema(written: JsonMap, report: ReportDefinitionFault, isLeftToKro = false): Schema {
  const compiler = new SimpleSchema(mapAt(written, 'types'), report, isLeftToKro);
  const spec = compiler.field(mapAt(written, 'spec'), [...SCHEMA_PATH, 'spec']);
  for (const name of Object.keys(mapAt(written, 'types'))) compiler.customType(name);
  return compileSchema({ type: 'object', properties: { spec: spec.schema, status: FREE_FORM } });
}

class SimpleSchema {
  private readonly compiled = new Map<string, { readonly field: SchemaField; readonly size: number }>();
  /** The custom types being compiled, outermost first. */
  private readonly open: string[] = [];
  private size = 0;

  constructor(
    private readonly types: JsonMap,
    private readonly report: ReportDefinitionFault,
    private readonly isLeftToKro: boolean,
  ) {}

  /** A field that is wrong is reported, and takes any value. */
  field(written: Json, path: FieldPath): SchemaField {
    try {
      this.size++;
      if (isMap(written)) return { schema: this.object(written, path), required: false };
      if (typeof written === 'string') return this.marked(written);
      throw new SchemaError(
        `A field is a map of fields, or a text such as "string | required=true", not ${describeType(written)}.`,
      );
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      this.report(RULES.schema, path, error.message);
      return { schema: {}, required: false };
    }
  }

  customType(name: string): SchemaField {
    const known = this.compiled.get(name);
    if (known) {
      this.size += known.size;
      return known.field;
    }
    if (this.open.includes(name)) {
      const cycle = [...this.open.slice(this.open.indexOf(name)), name].join(' -> ');
      throw new SchemaError(`Custom types may not use each other in a cycle: ${cycle}.`);
    }
    if (this.open.length > MOST_NESTING) throw new SchemaError(`Custom types are nested over ${MOST_NESTING} deep.`);
    const before = this.size;
    this.open.push(name);
    const field = this.field(own(this.types, name) ?? null, [...SCHEMA_PATH, 'types', name]);
    this.open.pop();
    this.compiled.set(name, { field, size: this.size - before });
    return field;
  }

  private object(written: JsonMap, path: FieldPath): JsonMap {
    const before = this.size;
    const fields = entriesOf(written).map(([name, child]) => ({ name, ...this.field(child, [...path, name]) }));
    if (this.size - before > MOST_FIELDS) {
      this.size = before;
      throw new SchemaError(`With its custom types spelt out, this has more than the limit of ${MOST_FIELDS} fields.`);
    }
    const required = fields.filter((field) => field.required).map(({ name }) => name);
    // So that the defaults inside it apply even when an instance does not write the object.
    const fillsItself = required.length === 0 && fields.some(({ schema }) => schema.default !== undefined);
    const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
    return { type: 'object', properties, required, default: fillsItself ? {} : undefined };
  }

  private marked(written: string): SchemaField {
    const [type = '', ...rest] = written.split('|');
    const base = this.type(type.trim());
    const field = withMarkers(base, rest.join('|'), this.isLeftToKro);
    const value = field.schema.default;
    const [fault] =
      value === undefined || value === base.schema.default
        ? []
        : applySchema(compileSchema(field.schema), value).faults;
    if (!fault) return field;
    const place = fault.path.length === 0 ? '' : ` at ${formatPath(fault.path)}`;
    throw new SchemaError(`The default ${showValue(value)} does not fit the field${place}. ${fault.message}`);
  }

  private type(name: string, depth = 0): SchemaField {
    const [, container, inner = ''] = /^(\[\]|map\[string\])(.*)$/s.exec(name) ?? [];
    if (container && depth < MOST_NESTING) {
      const { schema } = this.type(inner.trim(), depth + 1);
      return {
        schema:
          container === '[]' ? { type: 'array', items: schema } : { type: 'object', additionalProperties: schema },
        required: false,
      };
    }
    const basic = own(BASIC_TYPES, name);
    if (basic) return { schema: basic, required: false };
    if (own(this.types, name) !== undefined) return this.customType(name);
    const hint = didYouMean(name, [...Object.keys(BASIC_TYPES), ...Object.keys(this.types)]);
    throw new SchemaError(
      `Unknown type ${showValue(name)}. Use string, integer, boolean, float, object, []T, map[string]T or a name from types.${hint}`,
    );
  }
}
