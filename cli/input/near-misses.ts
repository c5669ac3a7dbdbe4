// A document with neither apiVersion nor kind is left out. One that was plainly meant as a manifest must not be.
import { looksLikeObject } from '../../lib/engine/shape';
import { isMap, type Json, listAt } from '../../lib/json';

export const LFS_POINTER = 'version https://git-lfs.';

/** What is wrong and how to mend it. Undefined for a document that is something else, such as a values file. */
export function nearMissIn(value: Json): string | undefined {
  if (typeof value === 'string') {
    if (value.startsWith(LFS_POINTER)) return 'This is a Git LFS pointer, not the file itself. Run "git lfs pull".';
    return /^(?:apiVersion|kind):/.test(value)
      ? 'YAML reads this as one text. Put a space after each colon.'
      : undefined;
  }
  if (isMap(value)) {
    const keys = Object.keys(value).filter((key) => /^(?:api[-_]?version|kind)$/i.test(key));
    return keys.length > 1
      ? `Keys are case-sensitive. Write "apiVersion" and "kind", not "${keys.join('" and "')}".`
      : undefined;
  }
  return listAt(value).some((element) => looksLikeObject(element) && element.metadata !== undefined)
    ? 'This is a bare list of objects. Separate them with "---", or put them under `items` of a `kind: List`.'
    : undefined;
}
