// Many repositories give each object a folder, with a kustomization that only lists it. kustomize takes longer to set
// itself up for such a base than to read the object, so in the copy the kustomization above lists the files itself.
// A base that kustomize might refuse stays as it is. If a build fails all the same, the caller builds the real tree.
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { type JsonMap, listAt, stringAt, withValue } from '../../../lib/json';
import { toYaml } from '../../../lib/yaml/write';
import { isInside } from '../../system/paths';
import type { Files } from '../build/stage';
import { type Kustomization, withBases } from './model';
import { restaged, stagedFiles } from './program';

const PREFIX = '.precast-inlined-';
const API_VERSION = 'kustomize.config.k8s.io/v1beta1';

/** Even a plain base brings kustomize's own field specs along, and those that a user adds merge by their order. */
const ADDS_FIELD_SPECS = /^(?:configurations|crds)$/iu;

/** As `restaged`, without the bases that only list files. */
export function restagedInline(files: Files, top: Kustomization, contentOf: (each: Kustomization) => JsonMap): Files {
  if (withBases(top).some(({ content }) => Object.keys(content).some((key) => ADDS_FIELD_SPECS.test(key)))) {
    return restaged(files, top, contentOf);
  }
  const above = foldersAbove(top);
  const result = new Map<string, string | Buffer>();
  const copy = (path: string, to = path): void => void result.set(to, files.get(path) ?? '');
  const add = (each: Kustomization): void => {
    const bases = new Map(each.resources.filter((part) => typeof part !== 'string').map((base) => [base.folder, base]));
    const content = contentOf(each);
    const entries = listAt(content, 'resources').flatMap((entry) => {
      const folder = resolve(each.folder, stringAt(entry) ?? '');
      const listed = onlyFilesOf(bases.get(folder), above);
      if (!listed) return [entry];
      // So it is not copied, and a second mention of it fails, as it would have.
      bases.delete(folder);
      return listed.map((path) => {
        const name = `${PREFIX}${result.size}`;
        copy(path, join(each.folder, name));
        return name;
      });
    });
    for (const part of each.resources) if (typeof part === 'string') copy(part);
    for (const part of each.needs) {
      for (const path of typeof part === 'string' ? [part] : stagedFiles(part).keys()) copy(path);
    }
    result.set(each.file, toYaml(entries.length > 0 ? withValue(content, ['resources'], entries) : content));
    for (const base of bases.values()) if (!result.has(base.file)) add(base);
  };
  add(top);
  return result;
}

/** kustomize takes a base that lies above another kustomization for a cycle, if that one leads to it. */
function foldersAbove(top: Kustomization): ReadonlySet<string> {
  const above = new Set<string>();
  for (const { folder } of withBases(top)) {
    for (let parent = dirname(folder); !above.has(parent); parent = dirname(parent)) above.add(parent);
  }
  return above;
}

/** Undefined if the base, or one that it lists, does anything else. */
function onlyFilesOf(base: Kustomization | undefined, above: ReadonlySet<string>): string[] | undefined {
  if (!base || base.fetches || above.has(base.folder)) return undefined;
  const { apiVersion = API_VERSION, kind = 'Kustomization', resources, ...others } = base.content;
  if (apiVersion !== API_VERSION || kind !== 'Kustomization' || Object.keys(others).length > 0) return undefined;
  if (base.resources.length === 0 || listAt(resources).some((entry) => isAbsolute(stringAt(entry) ?? ''))) {
    return undefined;
  }
  const lists = base.resources.map((part) =>
    typeof part !== 'string' ? onlyFilesOf(part, above) : isInside(base.folder, part) ? [part] : undefined,
  );
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}
