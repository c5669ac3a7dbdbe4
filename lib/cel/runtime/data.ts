import { isList, isMap, type Json, type JsonMap, own, setOwn } from '../../json';
import { type Budget, CELLS_PER_ENTRY, CELLS_PER_LIST } from './budget';
import { fail } from './fault';
import { Duration, durationInUnits, formatTimestamp, parseDuration, parseTimestamp, SECOND, Timestamp } from './time';
import {
  type CelList,
  CelMap,
  type CelValue,
  isCelList,
  Omitted,
  Optional,
  typeName,
  Uint,
  withoutAbsent,
} from './values';

/** The part of an OpenAPI schema that decides the CEL type of a value. */
export interface ValueSchema {
  /** `number` makes a whole number a double. */
  readonly type?: string;
  /** `byte`, `duration`, `date` and `date-time` make a string bytes, a duration or a timestamp. */
  readonly format?: string;
  readonly properties?: Readonly<Record<string, ValueSchema>>;
  readonly additionalProperties?: ValueSchema | boolean;
  readonly items?: ValueSchema;
  /** The order of a `set` or a `map` does not count in `==`. */
  readonly 'x-kubernetes-list-type'?: string;
}

const ESCAPES: Readonly<Record<string, string>> = { underscores: '__', dot: '.', dash: '-', slash: '/' };

/** Data as a CEL value. The entries of a map are converted when they are read. It may throw a CelFault. */
export function fromJson(value: Json, schema?: ValueSchema): CelValue {
  if (typeof value === 'string') return schema?.format === undefined ? value : formatted(value, schema.format);
  if (typeof value === 'number' || typeof value === 'bigint') return typedNumber(value, schema?.type);
  if (!isList(value)) return isMap(value) ? new DataMap(value, schema) : value;
  const list = value.map((element) => fromJson(element, schema?.items));
  const unordered = (schema?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic';
  return unordered ? Object.assign(list, { unordered }) : list;
}

function typedNumber(value: number | bigint, type: string | undefined): CelValue {
  const isInt = typeof value === 'bigint' || (Number.isInteger(value) && Math.abs(value) < 2 ** 63);
  return isInt && type !== 'number' ? BigInt(value) : Number(value);
}

function formatted(text: string, format: string): CelValue {
  if (format === 'byte') return Buffer.from(text, 'base64');
  if (format === 'duration') return parseDuration(text);
  if (format === 'date') return parseTimestamp(`${text}T00:00:00Z`);
  return format === 'date-time' ? parseTimestamp(text) : text;
}

export function fieldSchema(schema: ValueSchema | undefined, key: string): ValueSchema | undefined {
  const others = schema?.additionalProperties;
  return (schema?.properties && own(schema.properties, key)) ?? (typeof others === 'object' ? others : undefined);
}

/** A map of a manifest. */
export class DataMap extends CelMap {
  private converted: Map<string, CelValue> | undefined;
  private names: CelList | undefined;

  constructor(
    protected readonly data: JsonMap,
    protected readonly schema?: ValueSchema,
  ) {
    super();
  }

  get(key: CelValue): CelValue | undefined {
    if (typeof key !== 'string') return undefined;
    const known = this.converted?.get(key);
    if (known !== undefined) return known;
    const value = this.convert(key);
    if (typeof value === 'object' && value !== null) (this.converted ??= new Map()).set(key, value);
    return value;
  }

  keys(): CelList {
    return (this.names ??= Object.keys(this.data)
      .filter((key) => this.holds(key))
      .sort());
  }

  protected holds(key: string): boolean {
    return this.data[key] !== undefined;
  }

  protected convert(key: string): CelValue | undefined {
    const name = this.schema?.properties && key.includes('__') && !Object.hasOwn(this.data, key) ? unescaped(key) : key;
    const value = own(this.data, name);
    return value === undefined ? undefined : fromJson(value, fieldSchema(this.schema, name));
  }
}

/** A CRD's rules write the property `max-size` as `max__dash__size`, and `namespace` as `__namespace__`. */
function unescaped(key: string): string {
  return key.replace(/__([a-z]+)__/g, (_, word: string) => own(ESCAPES, word) ?? word);
}

/** A value as a manifest holds it; undefined for `omit()`. It may throw a CelFault. */
export function toJson(value: CelValue, budget: Budget): Json | undefined {
  if (typeof value === 'string') budget.allocateText(value.length);
  if (typeof value === 'number' && !Number.isFinite(value)) fail(`${value} cannot be written in a manifest`);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof CelMap) return mapToJson(value, budget);
  if (!isCelList(value)) return wrappedToJson(value, budget);
  budget.allocate(value.length + CELLS_PER_LIST);
  return withoutAbsent(value.map((element) => toJson(element, budget)));
}

function mapToJson(map: CelMap, budget: Budget): JsonMap {
  const written: Record<string, Json> = {};
  budget.allocate(CELLS_PER_ENTRY);
  for (const key of map.keys()) {
    if (typeof key !== 'string') fail(`a map key of type ${typeName(key)} cannot be written; use string()`);
    budget.allocateText(key.length + 1);
    const value = toJson(map.read(key), budget);
    if (value !== undefined) setOwn(written, key, value);
  }
  return written;
}

function wrappedToJson(value: CelValue, budget: Budget): Json | undefined {
  if (value instanceof Omitted) return undefined;
  if (value instanceof Optional || value instanceof Uint) return toJson(value.value ?? null, budget);
  if (value instanceof Uint8Array) return toJson(Buffer.from(value).toString('base64'), budget);
  if (value instanceof Duration) return durationInUnits(value);
  if (value instanceof Timestamp) return formatTimestamp(value, SECOND);
  return fail(`a value of type ${typeName(value)} cannot be written in a manifest; convert it to a string or a number`);
}
