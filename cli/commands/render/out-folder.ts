// `render --out DIR`. A file is precast's own if it starts with the header, and no other is ever touched.
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { entryFor } from '../../../lib/collections';
import { fileFinding, type Finding } from '../../../lib/engine/finding';
import { ENGINE_RULES } from '../../../lib/engine/rules';
import { fileNameOf, RENDERED_HEADER } from '../../output/file-names';
import type { Rendering } from '../../rendering/request';
import { errorCode } from '../../system/errors';

/** Paths from the folder, with forward slashes, and their texts. */
type Files = ReadonlyMap<string, string>;

export function writeFolder(folder: string, rendering: Rendering, texts: readonly string[]): Finding[] {
  const refusal = (path: string, message: string): Finding =>
    fileFinding(ENGINE_RULES.output, message, join(folder, path));
  try {
    const wanted = wantedFiles(rendering, texts);
    const own = ownFiles(folder);
    const blocked = [...wanted.keys()].filter((path) => !own.has(path)).flatMap((path) => obstacle(folder, path) ?? []);
    if (blocked.length === 0) replaceFiles(folder, own, wanted);
    return [...new Set(blocked)].map((path) =>
      refusal(path, 'precast did not write this, and will not replace it. Move it, or choose another folder.'),
    );
  } catch (error) {
    if (errorCode(error) === undefined || !(error instanceof Error)) throw error;
    return [refusal('', `The folder cannot be written, and is left as it was: ${error.message}.`)];
  }
}

function wantedFiles({ objects, run }: Rendering, texts: readonly string[]): Files {
  const byPath = new Map<string, string[]>();
  objects.forEach(({ resource }, index) => {
    const path = fileNameOf(resource, run?.view.isClusterScoped(resource) ?? false);
    // Objects that have only `generateName` share a file.
    entryFor(byPath, path, (): string[] => []).push((texts[index] ?? '').replace(RENDERED_HEADER, ''));
  });
  return new Map([...byPath].map(([path, documents]) => [path, RENDERED_HEADER + documents.sort().join('---\n')]));
}

/** Only where precast writes, one folder down, so that another render's folder inside this one is safe. */
function ownFiles(folder: string): Files {
  const files = new Map<string, string>();
  if (!lstatSync(folder, { throwIfNoEntry: false })) return files;
  for (const sub of readdirSync(folder, { withFileTypes: true })) {
    if (!sub.isDirectory() || sub.name.startsWith('.')) continue;
    for (const entry of readdirSync(join(folder, sub.name), { withFileTypes: true })) {
      if (!entry.isFile() || !/_.*\.yaml$/.test(entry.name)) continue;
      const text = readFileSync(join(folder, sub.name, entry.name), 'utf8').replaceAll('\r\n', '\n');
      if (text.startsWith(RENDERED_HEADER)) files.set(`${sub.name}/${entry.name}`, text);
    }
  }
  return files;
}

/** What stands where a new file or its folder must go. A link counts: it could lead anywhere. */
function obstacle(folder: string, path: string): string | undefined {
  const parent = lstatSync(join(folder, dirname(path)), { throwIfNoEntry: false });
  if (parent && !parent.isDirectory()) return dirname(path);
  return lstatSync(join(folder, path), { throwIfNoEntry: false }) ? path : undefined;
}

/** New files are written aside first. The swap is only renames, and is undone if one fails. */
function replaceFiles(folder: string, own: Files, wanted: Files): void {
  const incoming = [...wanted].filter(([path, text]) => own.get(path) !== text);
  const outgoing = [...own].filter(([path, text]) => wanted.get(path) !== text);
  const created = mkdirSync(folder, { recursive: true });
  const aside = mkdtempSync(join(folder, '.precast-'));
  const moves = [
    ...outgoing.map(([path], index) => [join(folder, path), join(aside, `old-${index}`)] as const),
    ...incoming.map(([path], index) => [join(aside, `new-${index}`), join(folder, path)] as const),
  ];
  let done = 0;
  try {
    incoming.forEach(([, text], index) => writeFileSync(join(aside, `new-${index}`), text));
    for (const [from, to] of moves) {
      mkdirSync(dirname(to), { recursive: true });
      renameSync(from, to);
      done++;
    }
  } catch (error) {
    for (const [from, to] of moves.slice(0, done).reverse()) renameSync(to, from);
    if (created !== undefined) rmSync(created, { recursive: true });
    throw error;
  } finally {
    rmSync(aside, { recursive: true, force: true });
    for (const sub of new Set([...outgoing, ...incoming].map(([path]) => dirname(path)))) {
      removeIfEmpty(join(folder, sub));
    }
  }
}

function removeIfEmpty(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false }) && readdirSync(folder).length === 0) rmdirSync(folder);
}
