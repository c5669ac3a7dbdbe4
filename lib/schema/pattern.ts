import { showValue } from '../json';
import { compileRegex, type Regex } from '../regex';

/** Characters times instructions. A search that may cost more than this has its steps counted. */
const MOST_UNCOUNTED = 100_000;
const MOST_STEPS = 40_000_000;

class TooCostly extends Error {}

/** The check for a `pattern`. One that does not compile passes everything: that is the CRD's fault, not the value's. */
export function patternFault(pattern: string): (text: string) => string | undefined {
  const regex = compileRegex(pattern);
  // The same few names and amounts recur in thousands of objects.
  const accepted = new Set<string>();
  return (text) => {
    if ('error' in regex || accepted.has(text)) return undefined;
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
