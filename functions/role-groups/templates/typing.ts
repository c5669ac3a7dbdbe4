import { textOf } from '../../../lib/go-template/values';
import type { Json } from '../../../lib/json';
import type { SchemaType } from '../../../lib/schema/schema';
import { resolvePlain } from '../../../lib/yaml/scalar';

/** A rendered scalar as a field of that type holds it, or undefined if it does not fit. */
export function typedScalar(value: Json, type: SchemaType): Json | undefined {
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
