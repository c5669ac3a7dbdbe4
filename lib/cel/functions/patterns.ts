import { compileRegex, type Regex } from '../../regex';
import type { Budget } from '../budget';
import { fail } from '../fault';
import { INT, overload, type Overload, STRING } from './overload';

const MOST_KEPT = 256;
const STEPS_PER_INSTRUCTION = 100;

export function patternFunctions(): Overload[] {
  const kept = new Map<string, Regex>();
  const regexFor = (pattern: string, budget: Budget): Regex => {
    if (kept.size > MOST_KEPT) kept.clear();
    const regex = kept.get(pattern) ?? compile(pattern, budget);
    kept.set(pattern, regex);
    return regex;
  };
  const matches = (text: string, pattern: string, budget: Budget): boolean => {
    const regex = regexFor(pattern, budget);
    budget.spend(text.length * (1 + (regex.size >> 2)));
    return regex.test(text);
  };
  return [
    overload('matches', [STRING, STRING], matches),
    overload('.matches', [STRING, STRING], matches),
    overload(
      '.find',
      [STRING, STRING],
      (text, pattern, budget) => findAll(text, regexFor(pattern, budget), 1, budget)[0] ?? '',
    ),
    overload('.findAll', [STRING, STRING], (text, pattern, budget) =>
      findAll(text, regexFor(pattern, budget), -1, budget),
    ),
    overload('.findAll', [STRING, STRING, INT], (text, pattern, most, budget) =>
      findAll(text, regexFor(pattern, budget), Number(most), budget),
    ),
  ];
}

function compile(pattern: string, budget: Budget): Regex {
  budget.spend(STEPS_PER_INSTRUCTION * (pattern.length + 10));
  const regex = compileRegex(pattern);
  if ('error' in regex) fail(regex.error);
  budget.spend(STEPS_PER_INSTRUCTION * regex.size);
  return regex;
}

/** As in Go, an empty match just after another match does not count. A negative `most` is no limit. */
function findAll(text: string, regex: Regex, most: number, budget: Budget): string[] {
  const found: string[] = [];
  const stepsPerCharacter = 15 + 2 * regex.size;
  // Paid ahead for one pass, so that a search too long for the budget never starts.
  budget.spend(text.length * stepsPerCharacter);
  let [from, lastEnd] = [0, -1];
  while (found.length !== most && from <= text.length) {
    const { match, scanned } = regex.find(text, from);
    if (!match) break;
    const [start, end] = match;
    budget.spend((from + scanned - end) * stepsPerCharacter);
    if (end > lastEnd) found.push(text.slice(start, end));
    lastEnd = end;
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return found;
}
