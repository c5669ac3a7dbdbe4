import { isEqual, type JsonMap } from '../json';
import { YamlError } from './error';
import { insertNewKeys } from './insert';
import { readYaml } from './read';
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

/** A text of the same value that every tool reads alike, with its comments. Undefined if there is none. */
export function tidyYaml(text: string, value: JsonMap): string | undefined {
  const tidy = reprint(text, value, value, { keepAliases: true });
  return tidy !== undefined && readsAs(tidy, value) ? tidy : undefined;
}

function readsAs(text: string, wanted: JsonMap): boolean {
  try {
    const { value, portableText } = readYaml(text);
    return portableText !== undefined && isEqual(value, wanted);
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}
