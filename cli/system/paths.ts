import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { isAbsolute, join, parse, relative, sep } from 'node:path';
import { lazy } from '../../lib/lazy';

const os = lazy(() => require('node:os') as typeof import('node:os'));

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The same path without links. One that does not exist stays as it is. */
export function realPathOf(path: string): string {
  // A shell's <(command) is a pipe, which has no real path.
  return existsSync(path) && !statSync(path).isFIFO() ? realpathSync.native(path) : path;
}

export class TemporaryFolder {
  readonly path = realpathSync.native(mkdtempSync(join(os().tmpdir(), 'precast-')));

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** An absolute path as it is repeated inside a temporary folder, where relative paths between files then still hold. */
export function unrooted(path: string): string {
  return path.slice(parse(path).root.length);
}
