import type { PrecastFunction } from '../lib/engine/function';

/** Every function, in the order that a round runs them. */
export const PIPELINE: readonly PrecastFunction[] = [];
