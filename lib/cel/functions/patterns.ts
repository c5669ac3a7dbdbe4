import { compileRegex, type Regex, stepsToCompile } from '../../regex';
import type { Budget } from '../runtime/budget';
import { fail } from '../runtime/fault';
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
  const matches = (text: string, pattern: string, budget: Budget): boolean =>
    findAll(text, regexFor(pattern, budget), 1, budget).length > 0;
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
  const regex = compileRegex(pattern);
  if ('error' in regex) fail(regex.error);
  budget.spend(stepsToCompile(pattern) + STEPS_PER_INSTRUCTION * (regex.size + 10));
  return regex;
}

/** As in Go, an empty match just after another match does not count. A negative `most` is no limit. */
function findAll(text: string, regex: Regex, most: number, budget: Budget): string[] {
  const found: string[] = [];
  let from = 0;
  let lastEnd = -1;
  while (found.length !== most && from <= text.length) {
    const match = regex.find(text, from, (steps) => budget.spend(steps));
    if (!match) break;
    const [start, end] = match;
    if (end > lastEnd) found.push(text.slice(start, end));
    lastEnd = end;
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return found;
}
