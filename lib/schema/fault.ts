import type { FieldPath } from '../field-path';

export interface SchemaFault {
  /**
   * `rule` is a CEL rule that fails, and `unchecked` one that cannot be evaluated here, which the server may pass.
   * `tolerated` is a value that the server stores, though it cannot work as it was meant to.
   */
  readonly kind: 'type' | 'tolerated' | 'unknown-field' | 'required' | 'value' | 'duplicate' | 'rule' | 'unchecked';
  /** From the value that was walked. For a missing or unknown field, it ends with that field. */
  readonly path: FieldPath;
  /** Where the schema has the `rule` that fails, unless that rule compares with `oldSelf`. */
  readonly ruleAt?: FieldPath;
  /** The `rule` that fails compares with an earlier copy. */
  readonly immutable?: boolean;
  /** Whole sentences, to be shown beside the path. */
  readonly message: string;
}

/** Whether the server would turn the object down for it. */
export function isRefusal({ kind }: SchemaFault): boolean {
  return kind !== 'unchecked' && kind !== 'tolerated';
}
