// Reads git's object store, its index and its settings. No hook or filter runs, and nothing is written or fetched.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type ProgramResult, runProgram } from '../../system/programs';

/** A revision cannot be read. The message says what to do. */
export class RevisionError extends Error {}

export interface TreeEntry {
  readonly type: 'file' | 'link' | 'submodule';
  /** Where a checkout would put it. */
  readonly path: string;
  readonly id: string;
  /** The top folder of the repository that holds it. */
  readonly repository: string;
}

const TYPES = new Map<string, TreeEntry['type']>([
  ['120000', 'link'],
  ['160000', 'submodule'],
]);

/** A hook inherits the first two, which would make any folder the top of the hook's repository. */
const ENVIRONMENT = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
const MISSING = 'If this is a partial clone, clone again without --filter: precast fetches nothing.';

export function git(cwd: string, args: readonly string[], input?: string): ProgramResult {
  return runProgram({
    program: 'git',
    args: ['-c', 'core.fsmonitor=false', ...args],
    cwd,
    input,
    env: { ...process.env, ...ENVIRONMENT },
  });
}

function required({ stdout, failure }: ProgramResult, advice: string): Buffer {
  if (failure !== undefined) throw new RevisionError(`${failure.replace(/\.+$/, '.')} ${advice}`);
  return stdout;
}

/** The real path of the top folder of the repository that a path is in. */
export function repositoryOf(path: string): string {
  let folder = path;
  while (!existsSync(folder) || !statSync(folder).isDirectory()) folder = dirname(folder);
  const advice = 'A revision needs git, and a PATH inside a repository. To compare two folders, give --base a folder.';
  const top = required(git(folder, ['rev-parse', '--show-toplevel']), advice);
  return realpathSync.native(top.toString().replace(/\r?\n$/, ''));
}

export function findCommit(repository: string, revision: string): string | undefined {
  if (revision.startsWith('-')) return undefined;
  const id = git(repository, ['rev-parse', '--verify', '--quiet', `${revision}^{commit}`]).stdout.toString();
  return /^[0-9a-f]+(?=\r?\n$)/.exec(id)?.[0];
}

export function commitOf(repository: string, revision: string): string {
  const commit = findCommit(repository, revision);
  if (commit !== undefined) return commit;
  throw new RevisionError(`It is neither a folder nor a revision that git knows. ${adviceOn(repository, revision)}`);
}

function adviceOn(repository: string, revision: string): string {
  if (revision.includes('..') && !revision.startsWith('.')) {
    return 'Give one revision, not a range: for the point where a branch began, "$(git merge-base main HEAD)".';
  }
  if (findCommit(repository, `origin/${revision}`) !== undefined) return `Did you mean "origin/${revision}"?`;
  if (git(repository, ['rev-parse', '--is-shallow-repository']).stdout.toString().startsWith('true')) {
    return 'This clone is shallow: run "git fetch --unshallow", or set "fetch-depth: 0" on actions/checkout.';
  }
  if (findCommit(repository, 'HEAD') === undefined) return 'This repository has no commit yet.';
  return 'Check the spelling, or get it with "git fetch".';
}

export function treeOf(repository: string, commit: string): TreeEntry[] {
  const listing = required(git(repository, ['ls-tree', '-r', '-z', '--full-tree', commit]), MISSING).toString();
  return [...listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g)].flatMap(([, mode = '', id = '', name = '']) =>
    // git refuses to check such a name out, since it would land outside the repository.
    name.split(/[\\/]/).includes('..')
      ? []
      : [{ type: TYPES.get(mode) ?? 'file', path: join(repository, name), id, repository }],
  );
}

/** The size in bytes of each entry, all of one repository. */
export function sizesOf(repository: string, entries: readonly TreeEntry[]): number[] {
  const lines = catFile(repository, '--batch-check', entries).toString().split('\n');
  return entries.map((_, index) => sizeIn(lines[index] ?? ''));
}

/** The bytes of each entry, all of one repository. */
export function contentsOf(repository: string, entries: readonly TreeEntry[]): Buffer[] {
  const output = catFile(repository, '--batch', entries);
  let offset = 0;
  return entries.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const end = start + sizeIn(output.toString('latin1', offset, start - 1));
    offset = end + 1;
    return output.subarray(start, end);
  });
}

function catFile(repository: string, mode: string, entries: readonly TreeEntry[]): Buffer {
  if (entries.length === 0) return Buffer.alloc(0);
  const ids = entries.map(({ id }) => `${id}\n`).join('');
  return required(git(repository, ['cat-file', mode, '--buffer'], ids), MISSING);
}

function sizeIn(header: string): number {
  const [, size] = / blob (\d+)$/.exec(header) ?? [];
  if (size === undefined) throw new RevisionError(`Some of its files are not in this clone. ${MISSING}`);
  return Number(size);
}
