import { Allowance } from '../allowance';
import { isList, isMap, type Json } from '../json';
import { UnsupportedError } from './syntax';

const MOST_STEPS = 5_000_000;
/** Of blocks, parentheses and template calls together, and of the values that a template builds. */
const MOST_DEPTH = 200;
/** Of one output, string or list. The API server stores no object much larger. */
const MOST_LENGTH = 1_048_576;
const CHARACTERS_PER_STEP = 4;

/** The work that a set of templates may do between them. */
export class Budget {
  steps = 0;

  constructor(private readonly limit = MOST_STEPS) {}

  get isSpent(): boolean {
    return this.steps > this.limit;
  }

  covers(steps: number): boolean {
    return this.steps + steps <= this.limit;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (!this.isSpent) return;
    const why = this.limit < MOST_STEPS ? ', which is all that the templates before it have left of the run' : '';
    throw new UnsupportedError(`rendering passes the limit of ${this.limit} steps${why}`);
  }

  spendOnText(length: number): void {
    this.spend(1 + length / CHARACTERS_PER_STEP);
  }

  /** Pays for a walk over the whole value. Parts that are shared count each time, as they would when written out. */
  spendOn(value: Json | undefined, depth = 0): void {
    checkDepth(depth);
    this.spendOnText(typeof value === 'string' ? value.length : 0);
    if (isList(value)) {
      for (const element of value) this.spendOn(element, depth + 1);
    } else if (isMap(value)) {
      for (const [key, child] of Object.entries(value)) {
        this.spendOnText(key.length);
        this.spendOn(child, depth + 1);
      }
    }
  }
}

export type TemplateAllowance = Allowance<Budget>;

/** The work that all the templates of a run may do. */
export function templateAllowance(): TemplateAllowance {
  const budgetOf = (steps: number): Budget => new Budget(steps);
  return new Allowance({ mostSteps: MOST_STEPS, reserve: 3 * MOST_STEPS, stepsPerCharacter: 50, budgetOf });
}

export function checkDepth(depth: number, line?: number): void {
  if (depth > MOST_DEPTH) throw new UnsupportedError(`nesting passes the depth limit of ${MOST_DEPTH}`, line);
}

/** Call it before making something of that length. */
export function checkLength(length: number): void {
  if (length > MOST_LENGTH) throw new UnsupportedError(`the output passes the size limit of ${MOST_LENGTH}`);
}
