import { type Budget, STEPS_PER_ERROR } from '../runtime/budget';
import { CelFault } from '../runtime/fault';
import { type CelList, CelMap, type CelValue, isCelList, noOverload } from '../runtime/values';

const STEPS_PER_CALL = 8;
/** What a Buffer takes beside its bytes, counted as characters. */
const BUFFER_OVERHEAD = 100;

type Parameter<T extends CelValue> = (value: CelValue) => value is T;

export interface Overload {
  /** A method has a leading dot, and its receiver as the first parameter. */
  readonly name: string;
  readonly parameters: readonly ((value: CelValue) => boolean)[];
  readonly run: (...args: never[]) => CelValue;
  /** For one call, whatever the arguments. */
  readonly steps: number;
  /** Its cost is not that of reading its arguments and building its result, so it charges for itself. */
  readonly metersItself?: true;
}

export const ANY = (_value: CelValue): _value is CelValue => true;
export const BOOL = (value: CelValue): value is boolean => typeof value === 'boolean';
export const BYTES = (value: CelValue): value is Uint8Array => value instanceof Uint8Array;
export const DOUBLE = (value: CelValue): value is number => typeof value === 'number';
export const INT = (value: CelValue): value is bigint => typeof value === 'bigint';
export const LIST = isCelList;
export const MAP = (value: CelValue): value is CelMap => value instanceof CelMap;
export const STRING = (value: CelValue): value is string => typeof value === 'string';

export function instanceOf<T extends CelValue>(type: new (...args: never[]) => T): Parameter<T> {
  return (value): value is T => value instanceof type;
}

/** `run` gets the budget after its arguments, to charge for work that can outgrow them. */
export function overload<Args extends CelValue[]>(
  name: string,
  parameters: { readonly [I in keyof Args]: Parameter<Args[I]> },
  run: NoInfer<(...args: [...Args, Budget]) => CelValue>,
): Overload {
  return { name, parameters, steps: STEPS_PER_CALL, run: run as unknown as Overload['run'] };
}

export function selfMetered(plain: Overload): Overload {
  return { ...plain, metersItself: true };
}

/** For a function that parses, formats or hashes, and takes far longer than a step on even the shortest input. */
export function costly(steps: number, plain: Overload): Overload {
  return { ...plain, steps: steps + plain.steps };
}

/** The three methods that Kubernetes gives a type that has an order. */
export function ordering<T extends CelValue>(type: Parameter<T>, compare: (a: T, b: T) => number): Overload[] {
  return [
    overload<[T, T]>('.compareTo', [type, type], (a, b) => BigInt(Math.sign(compare(a, b)))),
    overload<[T, T]>('.isLessThan', [type, type], (a, b) => compare(a, b) < 0),
    overload<[T, T]>('.isGreaterThan', [type, type], (a, b) => compare(a, b) > 0),
  ];
}

/** `isX(text)`, from the function that parses an X. */
export function parses(parse: () => CelValue, budget: Budget): boolean {
  try {
    parse();
    return true;
  } catch (error) {
    if (!(error instanceof CelFault)) throw error;
    budget.spend(STEPS_PER_ERROR);
    return false;
  }
}

export function dispatch(name: string, overloads: readonly Overload[], args: CelList, budget: Budget): CelValue {
  const chosen = overloads.find(({ parameters }) => args.every((arg, i) => parameters[i]?.(arg)));
  if (!chosen) return noOverload(`${name}()`, ...args);
  const run = chosen.run as (...args: (CelValue | Budget)[]) => CelValue;
  budget.spend(chosen.steps);
  if (chosen.metersItself) return run(...args, budget);
  for (const arg of args) budget.spend(stepsToRead(arg));
  const result = run(...args, budget);
  if (LIST(result)) budget.allocate(result.length + 1);
  else if (STRING(result)) budget.allocateText(result.length);
  else if (BYTES(result)) budget.allocateText(result.length + BUFFER_OVERHEAD);
  else if (typeof result === 'object') budget.allocate(2);
  return result;
}

function stepsToRead(value: CelValue): number {
  if (LIST(value)) return 2 * value.length;
  return STRING(value) || BYTES(value) ? value.length >> 2 : 0;
}
