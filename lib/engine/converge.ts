// Controllers converge, so the functions do too: each starts afresh from the input and the others' latest work.
import type { PrecastFunction, RawFinding } from '../function';
import { MOST_ROUNDS } from '../limits';
import { listInWords } from '../text';
import { changedKinds, type Contribution, contributionOf } from './contribution';
import type { Intake } from './intake';
import { withoutConsumedOwners } from './owners';
import { ENGINE_RULES } from './rules';
import { Snapshot } from './snapshot';

/** In place of a function's name, for what the engine edits itself. */
const ENGINE = 'precast';

/** A function with its checked settings. */
export interface Step {
  readonly function: PrecastFunction;
  readonly settings: unknown;
  /** The run names it, or gives it settings. */
  readonly isAsked: boolean;
}

export interface Settled {
  /** By the function's name, in the order that they ran. */
  readonly contributions: ReadonlyMap<string, Contribution>;
  /** The final objects, as a function would see them. */
  readonly view: Snapshot;
  /** What each function saw when it last ran. */
  readonly views: ReadonlyMap<Step, Snapshot>;
  readonly loop?: RawFinding;
}

export function converge(intake: Intake, steps: readonly Step[], onStep?: (name: string) => void): Settled {
  const contributions = new Map<Step, Contribution>();
  const views = new Map<Step, Snapshot>();
  const run = (step: Step, view: Snapshot): Contribution => {
    onStep?.(step.function.name);
    return contributionOf(step.function.name, step.function.run(view, step.settings, step.isAsked), intake.identities);
  };
  const expanding = steps.filter((step) => !step.function.judgesOnly);
  const stale = new Set(expanding);
  let changes: string[] = [];
  for (let round = 0; round < MOST_ROUNDS && stale.size > 0; round++) {
    changes = [];
    for (const step of expanding) {
      if (!stale.delete(step)) continue;
      const view = viewFor(step, intake, contributions);
      const latest = run(step, view);
      const changed = changedKinds(contributions.get(step), latest);
      contributions.set(step, latest);
      views.set(step, view);
      for (const reader of readersOf(changed, views, step)) stale.add(reader);
      changes.push(...changed.map((kind) => `${step.function.name} changes ${kind}`));
    }
  }
  const settled = withEnginesEdits(intake, contributions);
  const view = new Snapshot(intake, [...settled.values()]);
  if (stale.size > 0) return { contributions: settled, view, views, loop: loopFinding(changes) };
  for (const step of steps.filter((each) => each.function.judgesOnly)) settled.set(step.function.name, run(step, view));
  return { contributions: settled, view, views };
}

function viewFor(step: Step, intake: Intake, contributions: ReadonlyMap<Step, Contribution>): Snapshot {
  const others = [...contributions].filter(([other]) => other !== step).map(([, theirs]) => theirs);
  return new Snapshot(intake, others, step.function.name);
}

function withEnginesEdits(intake: Intake, contributions: ReadonlyMap<Step, Contribution>): Map<string, Contribution> {
  const byName = new Map([...contributions].map(([step, latest]) => [step.function.name, latest]));
  return byName.set(ENGINE, withoutConsumedOwners(intake, [...contributions.values()]));
}

function readersOf(kinds: readonly string[], views: ReadonlyMap<Step, Snapshot>, writer: Step): Step[] {
  return [...views]
    .filter(([step, view]) => step !== writer && kinds.some((kind) => view.hasRead(kind)))
    .map(([step]) => step);
}

function loopFinding(changes: readonly string[]): RawFinding {
  const message =
    `The functions did not settle in ${MOST_ROUNDS} rounds. The loop: ${listInWords(changes)}. ` +
    'Give a decorator a selector that leaves out the objects that come from its own output.';
  return { rule: ENGINE_RULES.loop, on: 'settings', message };
}
