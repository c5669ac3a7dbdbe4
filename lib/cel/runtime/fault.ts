/**
 * `error`: CEL's own kind, which `||`, `&&`, `all` and `exists` may absorb.
 * `limit` (out of budget) and `unknown` (only a cluster has the value) always end the evaluation.
 */
export type FaultKind = 'error' | 'limit' | 'unknown';

/** Why an expression has no value. The message is a clause, with no full stop. */
export class CelFault extends Error {
  constructor(
    message: string,
    readonly kind: FaultKind = 'error',
  ) {
    super(message);
  }
}

export function fail(message: string): never {
  throw new CelFault(message);
}

/** Faults are thrown inside this folder, and returned at its edge. */
export function attempt<T>(work: () => T): T | CelFault {
  try {
    return work();
  } catch (error) {
    if (error instanceof CelFault) return error;
    // The stack, or the longest string that the runtime can hold.
    if (error instanceof RangeError) return new CelFault('it is too large or too deeply nested', 'limit');
    throw error;
  }
}
