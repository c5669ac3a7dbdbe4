import { parseQuantity, UNIT } from '../../kubernetes/quantity';
import { fail } from '../runtime/fault';
import { Atom } from '../runtime/values';
import { costly, DOUBLE, instanceOf, INT, ordering, overload, type Overload, STRING } from './overload';

class Quantity extends Atom {
  readonly type = 'kubernetes.Quantity';
  constructor(
    readonly value: bigint,
    /** Kubernetes goes by how an amount is written, not by its value: `1.5k` is an integer, but not `1000m` or `1.5Gi`. */
    readonly isWrittenWhole: boolean,
  ) {
    super();
  }
}

const PARTS = /^[+-]?0*(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE](.+))?$/;
/** Past these, Kubernetes keeps an amount as a big decimal, and never calls that an integer. */
const MOST_DECIMAL_DIGITS = 18;
const MOST_BINARY_DIGITS = 14;
const STEPS_PER_CALL = 40;

export function quantityFunctions(): Overload[] {
  const QUANTITY = instanceOf(Quantity);
  return [
    overload('quantity', [STRING], quantity),
    overload('isQuantity', [STRING], (text) => parseQuantity(text) !== undefined),
    ...['sign', '.sign'].map((name) => overload(name, [QUANTITY], ({ value }) => BigInt(Math.sign(Number(value))))),
    overload('.add', [QUANTITY, QUANTITY], (a, b) => sum(a, b, 1n)),
    overload('.add', [QUANTITY, INT], (a, b) => sum(a, new Quantity(b * UNIT, true), 1n)),
    overload('.sub', [QUANTITY, QUANTITY], (a, b) => sum(a, b, -1n)),
    overload('.sub', [QUANTITY, INT], (a, b) => sum(a, new Quantity(b * UNIT, true), -1n)),
    overload('.isInteger', [QUANTITY], isInteger),
    overload('.asInteger', [QUANTITY], (amount) =>
      isInteger(amount)
        ? amount.value / UNIT
        : fail('the quantity is not written as an integer; use asApproximateFloat()'),
    ),
    overload('.asApproximateFloat', [QUANTITY], ({ value }) => Number(`${value}e-9`)),
    ...ordering(QUANTITY, (a, b) => Number(a.value - b.value)),
  ].map((each) => costly(STEPS_PER_CALL, each));
}

/** kro reads `cpu: 4` back from the server as "4". Offline it is still a number, and the same expression must work. */
export function quantityOfNumberFunctions(): Overload[] {
  return [
    overload('quantity', [INT], (amount) => quantity(String(amount))),
    overload('quantity', [DOUBLE], (amount) => quantity(String(amount))),
  ].map((each) => costly(STEPS_PER_CALL, each));
}

function quantity(text: string): Quantity {
  return new Quantity(parseQuantity(text) ?? fail(`"${text}" is not a quantity`), isWrittenWhole(text));
}

function isWrittenWhole(text: string): boolean {
  const [, whole = '', fraction = '', binary, decimal, exponent = 0] = PARTS.exec(text) ?? [];
  const digits = Math.max(1, whole.length) + fraction.length;
  if (binary) return fraction === '' && digits + 3 * ('KMGTPE'.indexOf(binary) + 1) <= MOST_BINARY_DIGITS;
  const power = decimal ? 3 * ('num kMGTPE'.indexOf(decimal) - 3) : Number(exponent);
  return digits <= MOST_DECIMAL_DIGITS && power >= fraction.length;
}

function sum(a: Quantity, b: Quantity, sign: bigint): Quantity {
  return new Quantity(a.value + sign * b.value, a.isWrittenWhole && b.isWrittenWhole);
}

function isInteger({ value, isWrittenWhole }: Quantity): boolean {
  return isWrittenWhole && BigInt.asIntN(64, value / UNIT) === value / UNIT;
}
