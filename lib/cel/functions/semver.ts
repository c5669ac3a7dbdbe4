import { compareText } from '../../text';
import { fail } from '../runtime/fault';
import { Atom } from '../runtime/values';
import { BOOL, costly, instanceOf, ordering, overload, type Overload, parses, STRING } from './overload';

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

const SEMVER = /^(0|[1-9]\d{0,18})\.(0|[1-9]\d{0,18})\.(0|[1-9]\d{0,18})(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$/;

export function semverFunctions(): Overload[] {
  const VERSION = instanceOf(Semver);
  return [
    overload('semver', [STRING], (text) => semver(text, false)),
    overload('semver', [STRING, BOOL], semver),
    overload('isSemver', [STRING], (text, budget) => parses(() => semver(text, false), budget)),
    overload('isSemver', [STRING, BOOL], (text, loose, budget) => parses(() => semver(text, loose), budget)),
    ...['.major', '.minor', '.patch'].map((name, i) => overload(name, [VERSION], ({ numbers }) => numbers[i] ?? 0n)),
    ...ordering(VERSION, compareVersions),
  ].map((each) => costly(40, each));
}

/** Drops a leading "v" and leading zeros, and fills in a missing minor or patch if nothing follows it. */
function normalized(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  const patch = rest.length > 0 ? rest.join('.') : '0';
  // Like Kubernetes, it puts a 0 before a longer part that starts with no digit: "1.2.-a" is 1.2.0-a.
  const trimmed = (part: string): string => (part.length > 1 ? part.replace(/^0+/, '').replace(/^(?!\d)/, '0') : part);
  return [major, minor, patch].map(trimmed).join('.');
}

function semver(text: string, loose: boolean): Semver {
  const strict = loose ? normalized(text) : text;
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
  const aIsNumber = /^\d+$/.test(a);
  const bIsNumber = /^\d+$/.test(b);
  if (aIsNumber !== bIsNumber) return aIsNumber ? -1 : 1;
  return (aIsNumber && a.length - b.length) || compareText(a, b);
}
