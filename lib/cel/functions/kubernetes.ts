import { own } from '../../json';
import {
  dns1035LabelFault,
  dnsLabelFault,
  dnsSubdomainFault,
  labelValueFault,
  qualifiedNameFault,
} from '../../kubernetes/names';
import { parseQuantity, UNIT } from '../../kubernetes/quantity';
import { compareText } from '../../text';
import type { Budget } from '../budget';
import { includesAll, indexIn } from '../comparison';
import { fail } from '../fault';
import { parseTimestamp } from '../time';
import { Atom, type CelValue, Optional } from '../values';
import { decodeBase64 } from './conversions';
import { parseUrl } from './url';
import { BOOL, costly, instanceOf, INT, LIST, overload, type Overload, parses, STRING } from './overload';

class Quantity extends Atom {
  readonly type = 'kubernetes.Quantity';
  constructor(readonly value: bigint) {
    super();
  }
}

class Semver extends Atom {
  readonly type = 'kubernetes.Semver';
  readonly value: string;
  constructor(
    readonly numbers: readonly bigint[],
    readonly prerelease: readonly string[],
  ) {
    super();
    this.value = `${numbers.join('.')}-${prerelease.join('.')}`;
  }
}

class NamedFormat extends Atom {
  readonly type = 'kubernetes.NamedFormat';
  constructor(readonly value: string) {
    super();
  }
}

const SEMVER = /^(0|[1-9]\d{0,18})\.(0|[1-9]\d{0,18})\.(0|[1-9]\d{0,18})(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$/;

export function kubernetesFunctions(): Overload[] {
  const [QUANTITY, VERSION] = [instanceOf(Quantity), instanceOf(Semver)];
  return [
    overload('quantity', [STRING], quantity),
    overload('isQuantity', [STRING], (text) => parseQuantity(text) !== undefined),
    ...['sign', '.sign'].map((name) => overload(name, [QUANTITY], ({ value }) => BigInt(Math.sign(Number(value))))),
    overload('.add', [QUANTITY, QUANTITY], (a, b) => new Quantity(a.value + b.value)),
    overload('.add', [QUANTITY, INT], (a, b) => new Quantity(a.value + b * UNIT)),
    overload('.sub', [QUANTITY, QUANTITY], (a, b) => new Quantity(a.value - b.value)),
    overload('.sub', [QUANTITY, INT], (a, b) => new Quantity(a.value - b * UNIT)),
    overload('.isInteger', [QUANTITY], isInteger),
    overload('.asInteger', [QUANTITY], (amount) =>
      isInteger(amount) ? amount.value / UNIT : fail('the quantity is not an integer'),
    ),
    overload('.asApproximateFloat', [QUANTITY], ({ value }) => Number(`${value}e-9`)),
    ...ordering(QUANTITY, (a, b) => Number(a.value - b.value)),
    overload('semver', [STRING], (text) => semver(text, false)),
    overload('semver', [STRING, BOOL], semver),
    overload('isSemver', [STRING], (text, budget) => parses(() => semver(text, false), budget)),
    overload('isSemver', [STRING, BOOL], (text, loose, budget) => parses(() => semver(text, loose), budget)),
    ...['.major', '.minor', '.patch'].map((name, i) => overload(name, [VERSION], ({ numbers }) => numbers[i] ?? 0n)),
    ...ordering(VERSION, compareVersions),
  ].map((each) => costly(40, each));
}

function ordering<T extends CelValue>(
  type: (value: CelValue) => value is T,
  compare: (a: T, b: T) => number,
): Overload[] {
  return [
    overload<[T, T]>('.compareTo', [type, type], (a, b) => BigInt(Math.sign(compare(a, b)))),
    overload<[T, T]>('.isLessThan', [type, type], (a, b) => compare(a, b) < 0),
    overload<[T, T]>('.isGreaterThan', [type, type], (a, b) => compare(a, b) > 0),
  ];
}

function quantity(text: string): Quantity {
  return new Quantity(parseQuantity(text) ?? fail(`"${text}" is not a quantity`));
}

function isInteger({ value }: Quantity): boolean {
  return value % UNIT === 0n && BigInt.asIntN(64, value / UNIT) === value / UNIT;
}

/** `loose` allows a leading "v", leading zeros, and a missing minor or patch. */
function semver(text: string, loose: boolean): Semver {
  const complete = (_: string, ...numbers: (string | undefined)[]): string =>
    numbers
      .slice(0, 3)
      .map((each) => BigInt(each ?? 0))
      .join('.');
  const strict = loose ? text.replace(/^v?(\d{1,30})(?:\.(\d{1,30}))?(?:\.(\d{1,30}))?/, complete) : text;
  const [whole, major = '', minor = '', patch = '', prerelease, build] = SEMVER.exec(strict) ?? [];
  const labels = prerelease?.split('.') ?? [];
  if (!whole || labels.some((label) => /^$|^0\d+$/.test(label)) || build?.split('.').includes('')) {
    fail(`"${text}" is not a semantic version such as 1.2.3`);
  }
  return new Semver([major, minor, patch].map(BigInt), labels);
}

function compareVersions(a: Semver, b: Semver): number {
  const byNumber = a.numbers.map((number, i) => Number(number - (b.numbers[i] ?? 0n))).find(Boolean);
  if (byNumber) return byNumber;
  if (a.prerelease.length === 0 || b.prerelease.length === 0) return b.prerelease.length - a.prerelease.length;
  return (
    a.prerelease.map((label, i) => compareLabels(label, b.prerelease[i])).find(Boolean) ??
    a.prerelease.length - b.prerelease.length
  );
}

function compareLabels(a: string, b: string | undefined): number {
  if (b === undefined) return 1;
  const [aIsNumber, bIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return (aIsNumber && a.length - b.length) || compareText(a, b);
}

type FormatCheck = (text: string, budget: Budget) => string | undefined;

function asPrefix(check: FormatCheck): FormatCheck {
  return (text, budget) => check(text.replace(/(?<=.)-$/, 'a'), budget);
}

function byParsing(parse: (text: string) => CelValue, fault: string): FormatCheck {
  return (text, budget) => (parses(() => parse(text), budget) ? undefined : fault);
}

/** What a CRD's rules have and kro's templates lack. */
export function ruleFunctions(): Overload[] {
  const formats: Readonly<Record<string, FormatCheck>> = {
    dns1123Label: dnsLabelFault,
    dns1123Subdomain: dnsSubdomainFault,
    dns1035Label: dns1035LabelFault,
    dns1123LabelPrefix: asPrefix(dnsLabelFault),
    dns1123SubdomainPrefix: asPrefix(dnsSubdomainFault),
    dns1035LabelPrefix: asPrefix(dns1035LabelFault),
    qualifiedName: qualifiedNameFault,
    labelValue: labelValueFault,
    uri: byParsing(parseUrl, 'is not a URI'),
    uuid: (text) => (/^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text) ? undefined : 'is not a UUID'),
    byte: byParsing(decodeBase64, 'is not base64'),
    date: byParsing((text) => parseTimestamp(`${text}T00:00:00Z`), 'is not a date'),
    datetime: byParsing(parseTimestamp, 'is not a date and time'),
  };
  return [
    overload('sets.contains', [LIST, LIST], includesAll),
    overload('sets.equivalent', [LIST, LIST], (a, b, budget) => includesAll(a, b, budget) && includesAll(b, a, budget)),
    overload('sets.intersects', [LIST, LIST], (a, b, budget) => a.some((element) => indexIn(b, element, budget) >= 0)),
    ...Object.keys(formats).map((name) => overload(`format.${name}`, [], () => new NamedFormat(name))),
    overload('format.named', [STRING], (name) => new Optional(own(formats, name) && new NamedFormat(name))),
    overload('.validate', [instanceOf(NamedFormat), STRING], ({ value }, text, budget) => {
      const fault = formats[value]?.(text, budget);
      return new Optional(fault === undefined ? undefined : [fault]);
    }),
  ];
}
