import { attempt, Budget, CelFault, type CelValue, toJson } from '../../lib/cel';
import { type CelList, typeName } from '../../lib/cel/values';
import { describe } from '../../lib/engine/resource';
import { showValue } from '../../lib/json';
import { ObjectView } from './object-view';

const CELLS_TO_SHOW = 1000;

/** The first list is outermost. No lists give one, empty, combination. */
export function* combinations([first, ...rest]: readonly CelList[]): Generator<CelList> {
  if (!first) yield [];
  else if (rest.every((list) => list.length > 0)) {
    for (const element of first) for (const tail of combinations(rest)) yield [element, ...tail];
  }
}

/** The value of a variable, as a message names it. */
export function describeElement(value: CelValue): string {
  if (value instanceof ObjectView && value.resource) return describe(value.resource);
  const written = attempt(() => toJson(value, new Budget(CELLS_TO_SHOW)));
  return written instanceof CelFault ? `a ${typeName(value)}` : showValue(written);
}
