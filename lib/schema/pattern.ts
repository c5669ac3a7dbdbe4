import { showValue } from '../json';
import { lazy } from '../lazy';
import { compileRegex, type Regex } from '../regex';

/** Characters times instructions. A search that may cost more than this has its steps counted. */
const MOST_UNCOUNTED = 100_000;
const MOST_STEPS = 40_000_000;

/**
 * Patterns of the project's own schemas, and controller-gen's for a quantity. JavaScript reads them as Go does, and
 * backtracks little in a short text. So for a valid value RE2 is not loaded, which would be a twentieth of a small run.
 */
export const USUAL_PATTERNS: ReadonlySet<string> = new Set(
  String.raw`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
    ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
    ^[a-z][a-zA-Z0-9]*$
    ^[A-Z][a-zA-Z0-9]{0,62}$
    ^v[0-9]+((alpha|beta)[0-9]+)?$
    ^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+))?$
    ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`.split(
    /\s+/,
  ),
);
const SHORT_TEXT = 253;

class TooCostly extends Error {}

/** The check for a `pattern`. One that does not compile passes everything: that is the CRD's fault, not the value's. */
export function patternFault(pattern: string): (text: string) => string | undefined {
  const native = USUAL_PATTERNS.has(pattern) ? new RegExp(pattern) : undefined;
  const compiled = lazy(() => compileRegex(pattern));
  // The same few names and amounts recur in thousands of objects.
  const accepted = new Set<string>();
  return (text) => {
    if (accepted.has(text) || (text.length <= SHORT_TEXT && native?.test(text))) return undefined;
    const regex = compiled();
    if ('error' in regex) return undefined;
    const isMatch = matches(regex, text);
    if (isMatch === undefined) {
      return `Matching this to the pattern ${showValue(pattern)} exceeds the limit of ${MOST_STEPS} steps. Shorten either.`;
    }
    if (!isMatch) return `${showValue(text)} does not match the pattern ${pattern}.`;
    accepted.add(text);
    return undefined;
  };
}

/** Undefined if it takes too long to tell. */
function matches(regex: Regex, text: string): boolean | undefined {
  if (text.length * regex.size <= MOST_UNCOUNTED) return regex.test(text);
  let spent = 0;
  const spend = (steps: number): void => {
    if ((spent += steps) > MOST_STEPS) throw new TooCostly();
  };
  try {
    return regex.find(text, 0, spend) !== undefined;
  } catch (error) {
    if (error instanceof TooCostly) return undefined;
    throw error;
  }
}
