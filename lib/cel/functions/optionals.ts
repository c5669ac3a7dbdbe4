import { fail } from '../runtime/fault';
import { asOptional } from '../runtime/operators';
import { Duration } from '../runtime/time';
import { type CelList, type CelValue, Optional, wholeNumber } from '../runtime/values';
import { ANY, BYTES, instanceOf, LIST, MAP, overload, type Overload, selfMetered } from './overload';

export function optionalFunctions(): Overload[] {
  const OPTIONAL = instanceOf(Optional);
  const constantCost = [
    overload('optional.of', [ANY], (value) => new Optional(value)),
    overload('optional.ofNonZeroValue', [ANY], (value) => new Optional(isZero(value) ? undefined : value)),
    overload('optional.none', [], () => new Optional()),
    overload('.hasValue', [OPTIONAL], ({ value }) => value !== undefined),
    overload('.value', [OPTIONAL], ({ value }) => (value === undefined ? fail('the optional has no value') : value)),
    overload('.first', [LIST], (list) => new Optional(list[0])),
    overload('.last', [LIST], (list) => new Optional(list.at(-1))),
  ];
  return [
    ...constantCost.map(selfMetered),
    overload('optional.unwrap', [LIST], unwrap),
    overload('.unwrapOpt', [LIST], unwrap),
  ];
}

function unwrap(optionals: CelList): CelList {
  return optionals.map((each) => asOptional(each).value).filter((value) => value !== undefined);
}

function isZero(value: CelValue): boolean {
  if (LIST(value) || BYTES(value)) return value.length === 0;
  if (MAP(value)) return value.keys().length === 0;
  if (value instanceof Duration) return value.value === 0n;
  return value === null || value === false || value === '' || wholeNumber(value) === 0n;
}
