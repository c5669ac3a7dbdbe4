import type { Entry } from '../../lib/engine/assemble';
import { type Diagnostic, diagnose } from '../../lib/engine/diagnostic';
import { ENGINE_RULES } from '../../lib/engine/engine-rules';
import { MEBIBYTE, MOST_OUTPUT_BYTES } from '../../lib/limits';
import { editYaml } from '../../lib/yaml/edit';
import { toYaml } from '../../lib/yaml/write';

/** An object that leaves, and what it came in as. */
export type Leaving = Pick<Entry, 'object' | 'manifest'>;

/** Written in batches of about this many characters, so that the output is never in memory twice. */
const BATCH = 2 ** 16;

/** The text that it came in if it is untouched; that text with its comments if it is edited; else new text. */
export function manifestText({ object, manifest }: Leaving): string {
  return manifest?.text === undefined ? toYaml(object) : editYaml(manifest.text, manifest.object, object);
}

/** All the texts, or the refusal: nothing is written until it is certain that everything can be. */
export function manifestTexts(objects: readonly Leaving[]): { texts: string[]; refusal?: Diagnostic } {
  const texts: string[] = [];
  let size = 0;
  for (const leaving of objects) {
    const text = manifestText(leaving);
    texts.push(text);
    size += text.length - (leaving.manifest?.text?.length ?? 0);
    if (size <= MOST_OUTPUT_BYTES) continue;
    const message = `The output outgrows the input by more than ${MOST_OUTPUT_BYTES / MEBIBYTE} MiB, which is the limit. Split the repository, or narrow the decorator that makes so much.`;
    return { texts: [], refusal: diagnose(ENGINE_RULES.output, message, { object: leaving.object }) };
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
