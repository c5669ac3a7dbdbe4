import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { entryFor } from '../../lib/collections';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import { MEBIBYTE, MOST_INPUT_BYTES } from '../../lib/limits';
import { errorCode } from '../system/terminal';
import type { Collector } from './collector';
import { decodeFile, decodeText } from './decode';

export const STDIN = '<stdin>';
const TOO_LARGE = `The input is over its limit of ${MOST_INPUT_BYTES / MEBIBYTE} MiB. List what is not a manifest in .krmignore, or render the repository in parts.`;

const REASONS = new Map([
  [
    'ENOENT',
    'There is no such file or folder. Check the path. For a link, check its target, or list it in .krmignore.',
  ],
  ['EACCES', 'Permission to read this is denied.'],
  ['ELOOP', 'This link leads back to itself.'],
]);

export interface WorkspaceOptions {
  /** What relative paths start from, in arguments and in findings. */
  readonly cwd?: string;
  /** Nothing outside this folder is read, whatever a link or a kustomization says. */
  readonly confineTo?: string;
  /** What is not input even though it lies in a folder that is: the context, the base, the settings file. */
  readonly exclude?: readonly string[];
  /** The folder that is written to, which is no input either. */
  readonly out?: string;
  readonly stdin?: () => Buffer;
  readonly onProgress?: (doing: string) => void;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The same path without links. One that does not exist stays as it is. */
export function realPathOf(path: string): string {
  // A shell's <(command) is a pipe, which has no real path.
  return existsSync(path) && !statSync(path).isFIFO() ? realpathSync.native(path) : path;
}

/** The files that a run may read. Each fault becomes a finding in the collector. */
export class Workspace {
  readonly cwd: string;
  /** Real paths, since a link may lead to the same place by another name. */
  readonly excluded: ReadonlySet<string>;
  private readonly folderNames = new Map<string, string>();
  private bytesRead = 0;

  constructor(readonly options: WorkspaceOptions = {}) {
    this.cwd = realPathOf(resolve(options.cwd ?? '.'));
    const { exclude = [], out = [] } = options;
    this.excluded = new Set(exclude.concat(out).map((path) => realPathOf(this.resolve(path))));
  }

  resolve(path: string): string {
    return resolve(this.cwd, path);
  }

  /** A path as findings show it: from the current folder, with forward slashes. */
  nameOf(path: string): string {
    const cut = path.lastIndexOf(sep) + 1;
    const folder = entryFor(this.folderNames, path.slice(0, cut), () => relative(this.cwd, path.slice(0, cut)));
    if (folder === '') return path.slice(cut);
    // Only a path above the current folder can be spelt more shortly than by its own folder.
    const way = this.cwd.startsWith(path) ? relative(this.cwd, path) || '.' : folder + sep + path.slice(cut);
    return way.replaceAll(sep, '/');
  }

  /** Follows links. Undefined if the path is missing or out of bounds. */
  inspect(path: string, into: Collector): { readonly real: string; readonly isFolder: boolean } | undefined {
    return this.attempt(path, into, () => {
      const [stats, real] = [statSync(path), realPathOf(path)];
      const { confineTo } = this.options;
      if (confineTo === undefined || isInside(confineTo, real)) return { real, isFolder: stats.isDirectory() };
      this.refuse(path, into, 'This leads outside the repository, where precast reads nothing. Move it inside.');
      return undefined;
    });
  }

  /** The caller has inspected the path, or found it as a plain file in a folder that was inspected. */
  readText(path: string, into: Collector): string | undefined {
    if (this.isOverLimit) return undefined;
    const name = this.nameOf(path);
    return this.attempt(path, into, () => {
      const { size } = statSync(path);
      // A pipe has no size until it has been read.
      if (size === 0) return this.decodeBytes(readFileSync(path), name, into);
      return this.decode(size, name, into, () => decodeFile(path));
    });
  }

  readStdin(into: Collector): string | undefined {
    return this.decodeBytes(this.options.stdin?.() ?? Buffer.alloc(0), STDIN, into);
  }

  get isOverLimit(): boolean {
    return this.bytesRead > MOST_INPUT_BYTES;
  }

  attempt<T>(path: string, into: Collector, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      const code = errorCode(error);
      if (code === undefined) throw error;
      this.refuse(path, into, REASONS.get(code) ?? `This cannot be read (${code}).`);
      return undefined;
    }
  }

  private decodeBytes(bytes: Buffer, file: string, into: Collector): string | undefined {
    return this.decode(bytes.length, file, into, () => decodeText(bytes));
  }

  private decode(size: number, file: string, into: Collector, text: () => string): string | undefined {
    this.bytesRead += size;
    try {
      if (!this.isOverLimit) return text();
      into.report(INPUT_RULES.unreadable, TOO_LARGE, { origin: { file } });
    } catch (error) {
      into.reportSyntax(error, { file });
    }
    return undefined;
  }

  private refuse(path: string, into: Collector, message: string): void {
    into.report(INPUT_RULES.unreadable, message, { origin: { file: this.nameOf(path) } });
  }
}
