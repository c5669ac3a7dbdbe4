// Turns `--base` into the same request, made of the previous revision.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { entryFor } from '../../lib/collections';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import { UsageError } from '../command-line/command';
import { unrooted, withTemporaryFolder } from '../system/programs';
import type { Request } from '../job';
import type { Collector } from '../input/collector';
import { MANIFEST_FILE } from '../input/folder';
import { commitOf, findCommit, repositoryOf, RevisionError } from './git';
import { Revision } from './revision';
import { isInside, realPathOf, Workspace } from '../input/workspace';

/** Calls `render` with the request for the previous revision, if one is asked for and can be read. */
export function withBaseRequest<T>(request: Request, into: Collector, render: (earlier: Request) => T): T | undefined {
  const { base, paths } = request;
  if (base === undefined) return undefined;
  const workspace = new Workspace(request);
  const path = workspace.resolve(base);
  if (existsSync(path) && (statSync(path).isDirectory() || MANIFEST_FILE.test(path))) {
    // A base inside PATH is left out of the output, which would be a bad surprise to one who meant a branch.
    const isInPath = paths.some((given) => isInside(workspace.resolve(given), path));
    if (isInPath && findCommit(workspace.cwd, base) !== undefined) {
      throw new UsageError(
        `--base ${base} is both a part of PATH and a revision. Write ./${base} for the one, or ${base}^0 for the other.`,
      );
    }
    return render(folderRequest(request, path, workspace));
  }
  if (paths.includes('-')) {
    throw new UsageError(`stdin has no revision "${base}". Give a PATH in the repository, or give --base a folder.`);
  }
  try {
    return withTemporaryFolder((copy) => render(revisionRequest(request, base, copy, into)));
  } catch (error) {
    if (!(error instanceof RevisionError)) throw error;
    into.report(INPUT_RULES.unreadable, `--base ${base} cannot be read. ${error.message}`);
    return undefined;
  }
}

/** The folder stands for PATH, so the settings file, the context and the output have their counterparts there. */
function folderRequest(request: Request, folder: string, workspace: Workspace): Request {
  const tops = request.paths.map((given) => workspace.resolve(given));
  const counterpart = (given: string): string => {
    const path = workspace.resolve(given);
    const top = tops.find((each) => isInside(each, path));
    return top === undefined ? path : join(folder, relative(top, path));
  };
  return { ...earlierRequest(request, counterpart), paths: [folder] };
}

function revisionRequest(request: Request, base: string, copy: string, into: Collector): Request {
  const inCopy = (path: string): string => join(copy, unrooted(path));
  const workspace = new Workspace(request);
  const note = (text: string): void => into.report(INPUT_RULES.incompleteBase, text);
  const revisions = new Map<string, Revision>();
  const repositories = new Map<string, string>();
  const paths = request.paths.flatMap((given) => {
    const path = workspace.resolve(given);
    const folder = existsSync(path) && statSync(path).isFile() ? dirname(path) : path;
    const repository = entryFor(repositories, folder, () => repositoryOf(folder));
    const revision = entryFor(revisions, repository, () => new Revision(repository, commitOf(repository, base)));
    const tracked = pathIn(repository, path) ?? path;
    if (revision.include(tracked)) return [inCopy(tracked)];
    note(`${given} is not in ${base}, so all that it holds counts as new. If it was moved, compare two folders.`);
    return [];
  });
  /** A path outside the repositories has no history, and is the same on both sides. */
  const counterpart = (given: string): string => {
    const path = workspace.resolve(given);
    const [tracked] = [...revisions.keys()].flatMap((repository) => pathIn(repository, path) ?? []);
    return tracked === undefined ? path : inCopy(tracked);
  };
  for (const revision of revisions.values()) {
    const settings = request.config && pathIn(revision.repository, workspace.resolve(request.config));
    if (settings) revision.include(settings);
    revision.copy(inCopy);
    for (const [path, reason] of revision.gaps) {
      note(`In ${base}, ${workspace.nameOf(path)} ${reason}, so the comparison may be incomplete.`);
    }
  }
  const earlier = earlierRequest(request, counterpart);
  if (request.config && !earlier.config) note(`${request.config} is not in ${base}, which is read without it.`);
  return { ...earlier, paths, cwd: inCopy(workspace.cwd) };
}

/** The context is not read again, but like the output it is no part of the base. */
function earlierRequest(request: Request, counterpart: (given: string) => string): Request {
  const { exclude = [], context = [], out = [] } = request;
  const config = request.config && counterpart(request.config);
  return {
    ...request,
    base: undefined,
    context: undefined,
    config: config && existsSync(config) ? config : undefined,
    exclude: exclude.concat(context, out).map(counterpart),
    out: undefined,
  };
}

/** Follows the links that lead into a repository, but not those in it: the revision has its own. */
function pathIn(repository: string, path: string): string | undefined {
  const parent = dirname(path) === path ? undefined : pathIn(repository, dirname(path));
  if (parent !== undefined) return join(parent, basename(path));
  const real = realPathOf(path);
  return isInside(repository, real) ? real : undefined;
}
