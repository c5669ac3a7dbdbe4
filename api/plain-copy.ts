/**
 * A deep copy that is only data, as JSON would give it but with exact integers. What a caller passes may hold a Date
 * or an undefined key, and what precast makes shares parts, with later runs too.
 */
export function plainCopy<T>(value: T): T {
  return copyOf(value) as T;
}

function copyOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  if (value instanceof Date) return value.toJSON();
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).filter(([, child]) => child !== undefined);
  return Object.fromEntries(entries.map(([key, child]) => [key, copyOf(child)]));
}
