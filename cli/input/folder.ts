import { type Dirent, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Ignore } from 'ignore';
import { lazy } from '../../lib/lazy';
import { compareText } from '../../lib/text';
import type { Collector } from './collector';
import type { Workspace } from './workspace';

const ignore = lazy(() => require('ignore') as typeof import('ignore'));

export const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
export const IGNORE_FILE = '.krmignore';
/** Emacs's locks and macOS's resource forks are named after the file that they belong to. */
const LITTER = /^\.[#_]/;

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** Finds manifest files. One that is reached twice, by links or by overlapping paths, is found once. */
export class FileFinder {
  readonly files: string[] = [];
  /** The folders that were skipped for their names alone. */
  readonly hidden: string[] = [];
  /** The real paths that would have been read, had the workspace not excluded them. */
  readonly excluded = new Set<string>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly into: Collector,
  ) {}

  /** A file that is named is read whatever it is called. */
  add(path: string): void {
    const found = this.workspace.inspect(path, this.into);
    if (found?.isFolder) this.addFolder(path, found.real, []);
    else if (found) this.addFile(path, found.real);
  }

  private addFile(path: string, real: string): void {
    if (!this.seen.has(real)) this.files.push(path);
    this.seen.add(real);
  }

  private addFolder(folder: string, real: string, inherited: readonly IgnoreFile[]): void {
    if (this.seen.has(real)) return;
    this.seen.add(real);
    const entries = this.workspace.attempt(folder, this.into, () => readdirSync(folder, { withFileTypes: true })) ?? [];
    const ignores = entries.some(({ name }) => name === IGNORE_FILE)
      ? [...inherited, this.ignoreFile(folder)]
      : inherited;
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      this.addEntry(folder, real, entry, ignores);
    }
  }

  private addEntry(folder: string, realFolder: string, entry: Dirent, ignores: readonly IgnoreFile[]): void {
    const { name } = entry;
    const path = folder + sep + name;
    if (LITTER.test(name) || isIgnored(path, entry.isDirectory(), ignores)) return;
    const hidden = name.startsWith('.') || name === 'node_modules';
    if (hidden && !entry.isFile() && !MANIFEST_FILE.test(name)) {
      this.hidden.push(path);
      return;
    }
    const found = entry.isSymbolicLink()
      ? this.workspace.inspect(path, this.into)
      : { real: realFolder + sep + name, isFolder: entry.isDirectory() };
    if (!found) return;
    if (this.workspace.excluded.has(found.real)) this.excluded.add(found.real);
    else if (found.isFolder) {
      if (!hidden && !isIgnored(path, true, ignores)) this.addFolder(path, found.real, ignores);
    } else if (MANIFEST_FILE.test(name)) this.addFile(path, found.real);
  }

  private ignoreFile(folder: string): IgnoreFile {
    const path = join(folder, IGNORE_FILE);
    const text = this.workspace.inspect(path, this.into) && this.workspace.readText(path, this.into);
    return { folder, patterns: ignore()({ ignorecase: false }).add(text ?? '') };
  }
}

/** As in git, the nearest file that has a say decides. */
function isIgnored(path: string, isFolder: boolean, ignores: readonly IgnoreFile[]): boolean {
  for (const { folder, patterns } of ignores.toReversed()) {
    const { ignored, unignored } = patterns.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}
