// A git submodule that has not been fetched is an empty folder, which would read as "delete all that it holds".
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileFinding, type Finding } from '../../lib/engine/finding';
import { INPUT_RULES } from '../../lib/engine/rules';
import { realPathOf } from '../system/paths';
import type { Workspace } from './workspace';

const NOT_FETCHED =
  'This git submodule has not been fetched, so its objects would be left out. Run "git submodule update --init --recursive", set "submodules: recursive" on actions/checkout, or list it in .krmignore.';

/** The finding, if the path is such a submodule or would lie in one. */
export function unfetchedSubmodule(path: string, workspace: Workspace): Finding | undefined {
  if (!existsSync(path)) return unfetchedSubmodule(dirname(path), workspace);
  const names = workspace.attempt(path, () => readdirSync(path));
  const isEmpty = Array.isArray(names) && names.every((name) => name === '.git');
  if (!isEmpty || !isSubmodule(realPathOf(path), workspace)) return undefined;
  return fileFinding(INPUT_RULES.submodule, NOT_FETCHED, workspace.nameOf(path));
}

/** By the `.gitmodules` above it, since a pipeline's copy of the repository may have no `.git`. */
function isSubmodule(folder: string, workspace: Workspace, above = dirname(folder)): boolean {
  const text = workspace.readText(join(above, '.gitmodules'));
  const paths = typeof text === 'string' ? [...text.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)] : [];
  if (paths.some(([, path = '']) => resolve(above, path) === folder)) return true;
  const isTop = dirname(above) === above || existsSync(join(above, '.git'));
  return !isTop && isSubmodule(folder, workspace, dirname(above));
}
