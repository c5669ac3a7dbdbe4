// `render --out DIR`. A file is precast's own if it starts with the header, and no other is ever touched.
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entryFor, unique } from '../../../lib/collections';
import { fileFinding, type Finding } from '../../../lib/engine/finding';
import { ENGINE_RULES } from '../../../lib/engine/rules';
import { fileNameOf, RENDERED_HEADER } from '../../output/file-names';
import type { Rendering } from '../../rendering/request';
import { type Claim, removeIfEmpty, unwritable } from './claim';

/** Paths from the folder, with forward slashes, and their texts. */
type Files = ReadonlyMap<string, string>;

export function writeFolder(claim: Claim, rendering: Rendering, texts: readonly string[]): Finding[] {
  const { folder } = claim;
  const refusal = (path: string, message: string): Finding =>
    fileFinding(ENGINE_RULES.output, message, join(folder, path));
  try {
    const wanted = wantedFiles(rendering, texts);
    const own = ownFiles(folder);
    const blocked = [...wanted.keys()].filter((path) => !own.has(path)).flatMap((path) => obstacle(folder, path) ?? []);
    if (blocked.length === 0) replaceFiles(claim, own, wanted);
    return [...new Set(blocked)].map((path) =>
      refusal(path, 'precast did not write this, and will not replace it. Move it, or choose another folder.'),
    );
  } catch (error) {
    return [unwritable(folder, error)];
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

/**
 * Each new text is written aside and then renamed over the old one, and stale files go last. So after a kill every file
 * is whole, and no object that should stay is missing. After a failure the old files are put back.
 */
function replaceFiles({ folder, staging }: Claim, own: Files, wanted: Files): void {
  const changed = [...wanted.keys()].filter((path) => own.get(path) !== wanted.get(path));
  const paths = [...changed, ...[...own.keys()].filter((path) => !wanted.has(path))];
  const staged = (index: number): string => join(staging, String(index));
  const stage = (files: Files, some: readonly string[]): void =>
    some.forEach((path, index) => files.has(path) && writeFileSync(staged(index), files.get(path) ?? ''));
  const place = (files: Files, path: string, index: number): void => {
    mkdirSync(join(folder, dirname(path)), { recursive: true });
    if (files.has(path)) renameSync(staged(index), join(folder, path));
    else rmSync(join(folder, path));
  };
  const done: string[] = [];
  try {
    stage(wanted, paths);
    for (const [index, path] of paths.entries()) {
      place(wanted, path, index);
      done.push(path);
    }
  } catch (error) {
    stage(own, done);
    done.forEach((path, index) => place(own, path, index));
    throw error;
  } finally {
    for (const sub of unique(paths.map(dirname))) removeIfEmpty(join(folder, sub));
  }
}
