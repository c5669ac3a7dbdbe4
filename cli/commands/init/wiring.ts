import { hasErrors } from '../../../lib/engine/finding';
import { isList, isMap, type Json, type JsonMap, valueAt, withValue } from '../../../lib/json';
import { editYaml } from '../../../lib/yaml/edit';
import { toYaml } from '../../../lib/yaml/write';
import { parseStream } from '../../input/documents';

/** What `precast init` writes for one host. */
export interface Wiring {
  /** By their paths from the folder. Once one has to be changed by hand, no later one is changed. */
  readonly files: Readonly<Record<string, WiringFile>>;
  readonly next: string;
}

export interface WiringFile {
  /** Of a new file. */
  readonly text: string;
  /** Without this, a file that exists stays as it is. */
  readonly amendment?: Amendment;
}

export interface Amendment {
  /** Gets and gives text with LF line ends. Undefined if the file is not what it should be. */
  apply(text: string): string | undefined;
  /** What the user must add in that case. */
  readonly byHand: string;
}

/** Changes the first document of a file, and keeps every comment. Undefined if that is no map, or `change` says so. */
export function editedFile(
  text: string,
  change: (object: JsonMap, others: readonly Json[]) => JsonMap | undefined,
): string | undefined {
  const {
    documents: [first, ...others],
    findings,
  } = parseStream(text, '');
  const [before, written] = [first ? first.object : {}, first?.origin.document?.text];
  const after =
    isMap(before) && !hasErrors(findings)
      ? change(
          before,
          others.map(({ object }) => object),
        )
      : undefined;
  if (!after || !isMap(before)) return undefined;
  return written === undefined ? text + toYaml(after) : text.replace(written, () => editYaml(written, before, after));
}

/** Undefined if there is something other than a list at the path. */
export function withLast(object: JsonMap, path: readonly string[], element: Json): JsonMap | undefined {
  const list = valueAt(object, ...path) ?? [];
  return isList(list) ? withValue(object, path, [...list, element]) : undefined;
}
