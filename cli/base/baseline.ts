// A fault in the previous revision must never block the change that mends it.
import type { Entry } from '../../lib/engine/assemble';
import { type Diagnostic, diagnose, formatPlace, identityOf } from '../../lib/engine/diagnostic';
import { appliedIn } from '../../lib/engine/engine';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import type { Manifest } from '../../lib/engine/manifest';
import { plural } from '../../lib/text';
import type { Rendering } from '../job';

export interface Base extends Rendering {
  /** Its findings with validation too, which is seldom needed and so not done in advance. */
  readonly judged: () => readonly Diagnostic[];
}

const REFUSED =
  'Its copy in the base has errors, so the rules on what may change are not applied, and the comparison may be incomplete.';

/** Calls `run` with the base's objects. The notes say what is wrong with the base, which is called `name`. */
export function runAgainst(
  base: Base | undefined,
  name: string,
  run: (earlier: readonly Manifest[]) => Rendering,
): { readonly rendering: Rendering; readonly notes: readonly Diagnostic[] } {
  const against = (entries: readonly Entry[]): Rendering =>
    run(entries.map(({ object }) => ({ object, origin: {}, role: 'base' })));
  const earlier = appliedIn(base?.run);
  const first = against(earlier);
  if (!base) return { rendering: first, notes: [] };
  const notes = errorNotes(name, errorsIn(base.diagnostics));
  const refused = refusedCopies(first, earlier, base);
  const second = refused.size > 0 ? against(earlier.filter((entry) => !refused.has(entry))) : first;
  const still = failingIn(second.diagnostics);
  const cleared = [...refused].filter(({ resource }) => !still.has(identityOf(resource)));
  if (cleared.length === 0) return { rendering: first, notes };
  const waivers = cleared.map(({ object }) => diagnose(INPUT_RULES.incompleteBase, REFUSED, { object }));
  return { rendering: second, notes: notes.concat(waivers) };
}

function errorsIn(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter(({ severity }) => severity === 'error');
}

function failingIn(diagnostics: readonly Diagnostic[]): Set<string> {
  return new Set(errorsIn(diagnostics).map(({ object }) => identityOf(object)));
}

function errorNotes(name: string, errors: readonly Diagnostic[]): Diagnostic[] {
  return errors.slice(0, 1).map(({ rule, place }) => {
    const first = `${errors.length > 1 ? 'first ' : ''}${rule}${place ? ` at ${formatPlace(place)}` : ''}`;
    const message = `The base, ${name}, has ${plural(errors.length, 'error')} (${first}), so the comparison with it may be incomplete.`;
    return diagnose(INPUT_RULES.incompleteBase, message);
  });
}

/**
 * The earlier copies that may stand in the change's way although the cluster never took them: to mend a Deployment's
 * selector is not to change an immutable field.
 */
function refusedCopies(now: Rendering, earlier: readonly Entry[], base: Base): Set<Entry> {
  const failing = failingIn(now.diagnostics);
  if (failing.size === 0) return new Set();
  const kept = new Set(
    appliedIn(now.run)
      .map(({ resource }) => identityOf(resource))
      .filter((each) => failing.has(each)),
  );
  const suspects = earlier.filter(({ resource }) => kept.has(identityOf(resource)));
  const refused = failingIn(suspects.length > 0 ? base.judged() : []);
  return new Set(suspects.filter(({ resource }) => refused.has(identityOf(resource))));
}
