import type { OutputObject } from '../../lib/engine/assemble';
import { errorsIn, type Finding, findingOf, hasErrors } from '../../lib/engine/finding';
import { ENGINE_RULES } from '../../lib/engine/rules';
import { MEBIBYTE, MOST_OUTPUT_BYTES } from '../../lib/limits';
import { plural } from '../../lib/text';
import { editYaml } from '../../lib/yaml/edit';
import { toYaml } from '../../lib/yaml/write';
import { EXIT } from '../system/errors';
import type { Terminal } from '../system/terminal';
import { findingLines } from './finding-lines';

/** An object that leaves, and what it came in as. */
export type PrintableObject = Pick<OutputObject, 'object' | 'manifest'>;

/** Written in batches of about this many characters, so that the output is never in memory twice. */
const BATCH = 2 ** 16;

/** Takes the text of every object, and returns what kept it from writing them. */
export type Destination = (texts: readonly string[]) => readonly Finding[];

/** The text that it came in if it is untouched; that text with its comments if it is edited; else new text. */
export function manifestText({ object, manifest }: PrintableObject): string {
  return manifest?.text === undefined ? toYaml(object) : editYaml(manifest.text, manifest.object, object);
}

/** All the texts, or the refusal: nothing is written until it is certain that everything can be. */
export function manifestTexts(objects: readonly PrintableObject[]): { texts: string[]; refusal?: Finding } {
  const texts: string[] = [];
  let size = 0;
  for (const leaving of objects) {
    const text = manifestText(leaving);
    texts.push(text);
    size += text.length - (leaving.manifest?.text?.length ?? 0);
    if (size <= MOST_OUTPUT_BYTES) continue;
    const message = `The output outgrows the input by more than ${MOST_OUTPUT_BYTES / MEBIBYTE} MiB, which is the limit. Split the repository, or narrow the decorator that makes so much.`;
    return { texts: [], refusal: findingOf(ENGINE_RULES.output, message, { object: leaving.object }) };
  }
  return { texts };
}

export function writeInBatches(
  texts: readonly string[],
  frame: (text: string) => string,
  write: (text: string) => void,
): void {
  let batch = '';
  for (const text of texts) {
    batch += frame(text);
    if (batch.length < BATCH) continue;
    write(batch);
    batch = '';
  }
  if (batch !== '') write(batch);
}

export function asDocument(text: string): string {
  return `---\n${text}`;
}

/** Findings go to stderr. The manifests go to their destination whole or, after any error, not at all. */
export function deliver(
  { findings, objects }: { readonly findings: readonly Finding[]; readonly objects: readonly PrintableObject[] },
  terminal: Terminal,
  destination: Destination,
): number {
  const all = hasErrors(findings) ? findings : findings.concat(write(objects, destination));
  const errors = errorsIn(all).length;
  const verdict = errors > 0 ? `precast: ${plural(errors, 'error')}, so nothing was rendered.\n` : '';
  terminal.stderr(findingLines(all) + verdict);
  return errors > 0 ? EXIT.errors : EXIT.fine;
}

function write(objects: readonly PrintableObject[], destination: Destination): readonly Finding[] {
  const { texts, refusal } = manifestTexts(objects);
  return refusal ? [refusal] : destination(texts);
}

export function printStream(terminal: Terminal): Destination {
  return (texts) => {
    writeInBatches(texts, asDocument, (batch) => terminal.stdout(batch));
    return [];
  };
}
