import { type Diagnostic, hasErrors } from '../../lib/engine/diagnostic';
import { plural } from '../../lib/text';
import { EXIT } from '../command-line/command';
import type { Terminal } from '../system/terminal';
import { findingLines } from './finding-lines';
import { asDocument, type Leaving, manifestTexts, writeInBatches } from './manifests';

/** Takes the text of every object, and returns what kept it from writing them. */
export type Destination = (texts: readonly string[]) => readonly Diagnostic[];

/** Findings go to stderr. The manifests go to their destination whole or, after any error, not at all. */
export function deliver(
  { diagnostics, objects }: { readonly diagnostics: readonly Diagnostic[]; readonly objects: readonly Leaving[] },
  terminal: Terminal,
  destination: Destination,
): number {
  const all = hasErrors(diagnostics) ? diagnostics : diagnostics.concat(write(objects, destination));
  const errors = all.filter(({ severity }) => severity === 'error').length;
  const verdict = errors > 0 ? `precast: ${plural(errors, 'error')}, so nothing was rendered.\n` : '';
  terminal.stderr(findingLines(all) + verdict);
  return errors > 0 ? EXIT.errors : EXIT.fine;
}

function write(objects: readonly Leaving[], destination: Destination): readonly Diagnostic[] {
  const { texts, refusal } = manifestTexts(objects);
  return refusal ? [refusal] : destination(texts);
}

export function printStream(terminal: Terminal): Destination {
  return (texts) => {
    writeInBatches(texts, asDocument, (batch) => terminal.stdout(batch));
    return [];
  };
}
