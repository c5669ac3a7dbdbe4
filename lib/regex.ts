import type { RE2JS } from '@bufbuild/re2';
import { entryFor } from './collections';
import { lazy } from './lazy';

const re2 = lazy(() => require('@bufbuild/re2') as typeof import('@bufbuild/re2'));

/** A regular expression as Go reads it. A search takes time in proportion to the text, whatever the pattern. */
export interface Regex {
  /** Instructions in the compiled pattern: the most work that one character can cost. */
  readonly size: number;
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
  /** The leftmost match that starts at or after `from`. `spend` is told of the work as it is done, and may throw. */
  find(text: string, from: number, spend: (steps: number) => void): Match | undefined;
}

export type Match = readonly [start: number, end: number];

export interface RegexFault {
  readonly error: string;
}

const STEPS = { patternCharacter: 100, unicodeClass: 5000, foldedCharacter: 8, position: 8, thread: 4 };
const MOST_COMPILE_STEPS = 5_000_000;
const LAST_WITH_CASE = 0x1e943;
const WIDE_RANGE = /(\\x\{[\da-f]+\}|[^])-(\\x\{[\da-f]+\}|\P{ASCII})/giu;

/** Known beforehand, since compiling cannot be stopped. Ignoring case goes through a range character by character. */
export function stepsToCompile(pattern: string): number {
  const codeOf = (written = ''): number =>
    Math.min(
      LAST_WITH_CASE,
      written.startsWith('\\x') ? parseInt(written.slice(3), 16) : (written.codePointAt(0) ?? 0),
    );
  const ranges = /\(\?[msU]*i/.test(pattern) ? [...pattern.matchAll(WIDE_RANGE)] : [];
  const folded = ranges.reduce((sum, [, first, last]) => sum + Math.max(0, codeOf(last) - codeOf(first)), 0);
  const classes = pattern.match(/\\p/gi)?.length ?? 0;
  return STEPS.patternCharacter * pattern.length + STEPS.unicodeClass * classes + STEPS.foldedCharacter * folded;
}

/** A CRD has the same few patterns in hundreds of fields. Each keeps the states that it has met, so few are kept. */
const compiledPatterns = new Map<string, Regex | RegexFault>();
const MOST_KEPT = 64;

export function compileRegex(pattern: string): Regex | RegexFault {
  if (compiledPatterns.size >= MOST_KEPT) compiledPatterns.clear();
  return entryFor(compiledPatterns, pattern, () => compileAfresh(pattern));
}

function compileAfresh(pattern: string): Regex | RegexFault {
  if (stepsToCompile(pattern) > MOST_COMPILE_STEPS) {
    return { error: `compiling the pattern exceeds the limit of ${MOST_COMPILE_STEPS} steps` };
  }
  const library = re2();
  let compiled: RE2JS;
  try {
    compiled = library.RE2JS.compile(pattern);
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
  const program = compiled.re2().prog;
  return {
    size: program.numInst(),
    test: (text) => compiled.test(text),
    find: (text, from, spend) => search(program, text, from, spend),
  };
}

// The library only says whether there is a match. To say where, and at what cost, its program is run here.

type Program = ReturnType<RE2JS['re2']>['prog'];

/** The position where each live instruction's attempt began, most preferred first. */
type Threads = Map<number, number>;

/** The numbers that the library's compiler gives its instructions, and below its assertions. */
const OP = {
  alt: 1,
  altMatch: 2,
  capture: 3,
  assertion: 4,
  match: 6,
  nop: 7,
  firstRune: 8,
  any: 10,
  anyButNewline: 11,
};
const AT = { lineStart: 1, lineEnd: 2, textStart: 4, textEnd: 8, wordEdge: 16, noWordEdge: 32 };
const NEWLINE = 10;

function search(program: Program, text: string, from: number, spend: (steps: number) => void): Match | undefined {
  let match: Match | undefined;
  let threads: Threads = new Map();
  let position = from;
  while (position <= text.length && (!match || threads.size > 0)) {
    if (!match) follow(program, threads, [program.start, position], assertionsAt(text, position));
    spend(STEPS.position + STEPS.thread * threads.size);
    const rune = text.codePointAt(position) ?? -1;
    const after = position + (rune > 0xffff ? 2 : 1);
    const next = new Map<number, number>();
    const holding = assertionsAt(text, after);
    for (const [counter, start] of threads) {
      const instruction = program.getInst(counter);
      if (instruction.op === OP.match) {
        match = [start, position];
        break;
      }
      if (accepts(instruction, rune)) follow(program, next, [instruction.out, start], holding);
    }
    threads = next;
    position = after;
  }
  return match;
}

function accepts(instruction: ReturnType<Program['getInst']>, rune: number): boolean {
  if (rune < 0 || instruction.op < OP.firstRune) return false;
  if (instruction.op === OP.anyButNewline) return rune !== NEWLINE;
  return instruction.op === OP.any || instruction.matchRune(rune);
}

/** Adds an instruction and all that it reaches without reading a character. */
function follow(program: Program, threads: Threads, [first, start]: [number, number], holding: number): void {
  const pending = [first];
  for (let counter = pending.pop(); counter !== undefined; counter = pending.pop()) {
    if (threads.has(counter)) continue;
    threads.set(counter, start);
    const { op, out, arg } = program.getInst(counter);
    if (op === OP.alt || op === OP.altMatch) pending.push(arg, out);
    else if (op === OP.nop || op === OP.capture || (op === OP.assertion && (arg & ~holding) === 0)) pending.push(out);
  }
}

function assertionsAt(text: string, position: number): number {
  const before = text.charAt(position - 1);
  const after = text.charAt(position);
  const start = before === '' ? AT.textStart | AT.lineStart : before === '\n' ? AT.lineStart : 0;
  const end = after === '' ? AT.textEnd | AT.lineEnd : after === '\n' ? AT.lineEnd : 0;
  return start | end | (/\w/.test(before) === /\w/.test(after) ? AT.noWordEdge : AT.wordEdge);
}
