import { type Dirent, readdirSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Ignore } from 'ignore';
import { fileFinding, type Finding, findingOf, hasErrors } from '../../lib/engine/finding';
import { INPUT_RULES } from '../../lib/engine/rules';
import { lazy } from '../../lib/lazy';
import { compareText } from '../../lib/text';
import { joined } from '../input/documents';
import { KUSTOMIZATION_NAMES, sortDocuments } from '../input/sorting';
import type { Source } from '../input/source';
import { MANIFEST_FILE, Workspace } from '../input/workspace';
import { RENDERED_HEADER } from '../output/file-names';
import { realPathOf } from '../system/paths';
import { plainFilesOf, readKustomization } from './kustomization/reader';

const ignore = lazy(() => require('ignore') as typeof import('ignore'));

export const IGNORE_FILE = '.krmignore';
/** Emacs's locks and macOS's resource forks are named after the file that they belong to. */
const LITTER = /^\.[#_]/;

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

export const folder: Source = {
  accepts: () => true,
  read(paths, workspace) {
    const found = new FileFinder(paths, workspace);
    const warnings = [...unbuiltKustomizations(found.files, workspace), ...manifestsInOutput(found, workspace)];
    return joined([{ documents: [], findings: found.findings.concat(warnings) }, workspace.readAll(found.files)]);
  },
};

/** Finds manifest files. One that is reached twice, by links or by overlapping paths, is found once. */
export class FileFinder {
  readonly files: string[] = [];
  /** The folders that were skipped for their names alone. */
  readonly hidden: string[] = [];
  /** The real paths that would have been read, had the workspace not excluded them. */
  readonly excluded = new Set<string>();
  readonly findings: Finding[] = [];
  private readonly seen = new Set<string>();

  /** A file that is named is read whatever it is called. */
  constructor(
    paths: readonly string[],
    private readonly workspace: Workspace,
  ) {
    for (const path of paths.map((given) => workspace.resolve(given))) {
      const found = workspace.inspect(path);
      if ('rule' in found) this.findings.push(found);
      else if (found.isFolder) this.addFolder(path, found.real, []);
      else this.addFile(path, found.real);
    }
  }

  private addFile(path: string, real: string): void {
    if (!this.seen.has(real)) this.files.push(path);
    this.seen.add(real);
  }

  private addFolder(folder: string, real: string, inherited: readonly IgnoreFile[]): void {
    if (this.seen.has(real)) return;
    this.seen.add(real);
    const entries = this.workspace.attempt(folder, () => readdirSync(folder, { withFileTypes: true }));
    if ('rule' in entries) {
      this.findings.push(entries);
      return;
    }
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
      ? this.workspace.inspect(path)
      : { real: realFolder + sep + name, isFolder: entry.isDirectory() };
    if ('rule' in found) this.findings.push(found);
    else if (this.workspace.excluded.has(found.real)) this.excluded.add(found.real);
    else if (found.isFolder) {
      if (!hidden && !isIgnored(path, true, ignores)) this.addFolder(path, found.real, ignores);
    } else if (MANIFEST_FILE.test(name)) this.addFile(path, found.real);
  }

  private ignoreFile(folder: string): IgnoreFile {
    const text = this.workspace.readText(join(folder, IGNORE_FILE));
    if (typeof text !== 'string') this.findings.push(text);
    return { folder, patterns: ignore()({ ignorecase: false }).add(typeof text === 'string' ? text : '') };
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

/** `files` are read as they are. That does no harm below a kustomization that only lists them. */
function unbuiltKustomizations(files: readonly string[], workspace: Workspace): Finding[] {
  if (workspace.options.kustomize === false) return [];
  return files
    .filter((file) => KUSTOMIZATION_NAMES.includes(basename(file)))
    .flatMap((file) => {
      const { kustomization, findings } = readKustomization(dirname(file), workspace);
      if (kustomization && plainFilesOf(kustomization) && !hasErrors(findings)) return [];
      const message = `This kustomization is not applied, since its folder is not a PATH. Give ${workspace.nameOf(dirname(file))} as a PATH, list it in .krmignore, or pass --no-kustomize.`;
      return fileFinding(INPUT_RULES.unbuiltKustomization, message, workspace.nameOf(file));
    });
}

/** The output folder is no input. One that holds hand-written manifests was most likely named by mistake. */
function manifestsInOutput({ excluded }: FileFinder, { cwd, options }: Workspace): Finding[] {
  const out = options.out && realPathOf(resolve(cwd, options.out));
  if (!out || !excluded.has(out)) return [];
  const workspace = new Workspace({ cwd });
  const others = new FileFinder([out], workspace).files.filter((file) => {
    const text = workspace.readText(file);
    return typeof text === 'string' && !text.startsWith(RENDERED_HEADER);
  });
  const message = `This is left out, as is all in ${workspace.nameOf(out)}, since that is the folder of --out. Choose another folder, or list this one in .krmignore.`;
  const [first] = sortDocuments(workspace.readAll(others)).manifests;
  return first ? [findingOf(INPUT_RULES.manifestInOutput, message, first)] : [];
}
