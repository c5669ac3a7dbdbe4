import { showValue } from '../json';
import { compileRegex } from '../regex';

/** The check for a `pattern`. One that does not compile passes everything: that is the CRD's fault, not the value's. */
export function patternFault(pattern: string): (text: string) => string | undefined {
  const regex = compileRegex(pattern);
  // The same few names and amounts recur in thousands of objects.
  const accepted = new Set<string>();
  return (text) => {
    if ('error' in regex || accepted.has(text)) return undefined;
    if (!regex.test(text)) return `${showValue(text)} does not match the pattern ${pattern}.`;
    accepted.add(text);
    return undefined;
  };
}
