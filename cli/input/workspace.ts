import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { entryFor } from '../../lib/collections';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import { MEBIBYTE, MOST_INPUT_BYTES } from '../../lib/limits';
import { errorCode } from '../terminal';
import type { Collector } from './collector';
import { decodeText } from './decode';

export const STDIN = '<stdin>';
export const TOO_LARGE = `The input is over its limit of ${MOST_INPUT_BYTES / MEBIBYTE} MiB. List what is not a manifest in .krmignore, or render the repository in parts.`;

const REASONS = new Map([
  ['ENOENT', 'There is no such file or folder. Check the path, or the target of the link.'],
  ['EACCES', 'Permission to read this is denied.'],
  ['ELOOP', 'This link leads back to itself.'],
]);

export interface WorkspaceOptions {
  /** What relative paths start from, in arguments and in findings. */
  readonly cwd?: string;
  /** Nothing outside this folder is read, whatever a link or a kustomization says. */
  readonly confineTo?: string;
  /** What is not input even though it lies in a folder that is: the output, the context, the base. */
  readonly exclude?: readonly string[];
  readonly stdin?: () => Buffer;
  readonly onProgress?: (doing: string) => void;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The files that a run may read. Each fault becomes a finding in the collector. */
export class Workspace {
  readonly cwd: string;
  readonly excluded: ReadonlySet<string>;
  private readonly folderNames = new Map<string, string>();
  private bytesRead = 0;

  constructor(readonly options: WorkspaceOptions = {}) {
    this.cwd = resolve(options.cwd ?? '.');
    this.excluded = new Set(options.exclude?.map((path) => this.resolve(path)));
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
      const real = realpathSync.native(path);
      const { confineTo } = this.options;
      if (confineTo === undefined || isInside(confineTo, real)) return { real, isFolder: statSync(real).isDirectory() };
      this.refuse(path, into, 'This leads outside the repository, where precast reads nothing. Move it inside.');
      return undefined;
    });
  }

  /** The caller has inspected the path, or found it as a plain file in a folder that was inspected. */
  readText(path: string, into: Collector): string | undefined {
    if (this.bytesRead > MOST_INPUT_BYTES) return undefined;
    const name = this.nameOf(path);
    this.options.onProgress?.(`reading ${name}`);
    const bytes = this.attempt(path, into, () => readFileSync(path));
    return bytes && this.decode(bytes, name, into);
  }

  readStdin(into: Collector): string | undefined {
    return this.decode(this.options.stdin?.() ?? Buffer.alloc(0), STDIN, into);
  }

  attempt<T>(path: string, into: Collector, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      const code = errorCode(error);
      if (code === undefined) throw error;
      const reason = code === 'ERR_FS_FILE_TOO_LARGE' ? TOO_LARGE : REASONS.get(code);
      this.refuse(path, into, reason ?? `This cannot be read (${code}).`);
      return undefined;
    }
  }

  private decode(bytes: Buffer, file: string, into: Collector): string | undefined {
    this.bytesRead += bytes.length;
    try {
      if (this.bytesRead <= MOST_INPUT_BYTES) return decodeText(bytes);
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
