import type { Json } from '../json';
import type { YamlError } from './error';
import { readPlainBlock } from './line-reader';
import { parseSyntaxTree } from './syntax-tree';
import { TreeReader } from './tree-reader';

export { YamlError } from './error';

export interface ReadOptions {
  /** Keep each unquoted scalar but null as its text, for a schema to type later. */
  readonly scalarsAsText?: boolean;
}

export interface YamlReading {
  /** An empty document is null. */
  readonly value: Json;
  /** The text, or nearly, in a form that every tool reads as this value. Absent if it has to be written anew. */
  readonly portableText?: string;
  readonly repeatedKeys?: readonly YamlError[];
  /** The first thing in it that kubectl cannot read. */
  readonly unportable?: YamlError;
}

/** Reads one document as kubectl does. Throws YamlError. */
export function readYaml(text: string, options: ReadOptions = {}): YamlReading {
  const value = options.scalarsAsText ? undefined : readPlainBlock(text);
  return value === undefined ? readWithFullParser(text, options) : { value, portableText: text };
}

/** The same for text that has nowhere to put a warning, so that a repeated key is an error. */
export function parseYaml(text: string, options: ReadOptions = {}): Json {
  const { value, repeatedKeys = [] } = readYaml(text, options);
  if (repeatedKeys[0]) throw repeatedKeys[0];
  return value;
}

export function readWithFullParser(text: string, { scalarsAsText = false }: ReadOptions = {}): YamlReading {
  const { root, spelling, unportable } = parseSyntaxTree(text);
  const reader = new TreeReader(text, scalarsAsText);
  const value = root ? reader.read(root) : null;
  const { repeatedKeys } = reader;
  return {
    value,
    portableText: unportable || repeatedKeys.length > 0 ? undefined : spelling,
    repeatedKeys,
    unportable,
  };
}
