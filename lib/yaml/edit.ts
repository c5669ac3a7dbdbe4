import { isEqual, type JsonMap } from '../json';
import { YamlError } from './error';
import { insertNewKeys } from './insert';
import { parseYaml } from './read';
import { reprint } from './reprint';
import { toYaml } from './write';

/**
 * Changes the text of `before` into a text of `after`, with its comments and key order kept.
 * The ways are tried from the gentlest, and each result is read back: the data is right whichever is used.
 */
export function editYaml(text: string, before: JsonMap, after: JsonMap): string {
  if (isEqual(before, after)) return text;
  const ways = [
    () => insertNewKeys(text, before, after),
    () => reprint(text, before, after, { keepAliases: true }),
    () => reprint(text, before, after, { keepAliases: false }),
  ];
  for (const way of ways) {
    const edited = way();
    if (edited !== undefined && readsAs(edited, after)) return edited;
  }
  return toYaml(after);
}

function readsAs(text: string, wanted: JsonMap): boolean {
  try {
    return isEqual(parseYaml(text), wanted);
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}
