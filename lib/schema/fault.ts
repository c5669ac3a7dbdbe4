import type { FieldPath } from '../field-path';

export interface SchemaFault {
  /**
   * `rule` is a CEL rule that fails, and `unchecked` one that cannot be evaluated here, which the server may pass.
   * `tolerated-type` is a list in place of a string that has a format, which the server lets through by mistake.
   */
  readonly kind:
    'type' | 'tolerated-type' | 'unknown-field' | 'required' | 'value' | 'duplicate' | 'rule' | 'unchecked';
  /** From the value that was walked. For a missing or unknown field, it ends with that field. */
  readonly path: FieldPath;
  /** Whole sentences, to be shown beside the path. */
  readonly message: string;
}
