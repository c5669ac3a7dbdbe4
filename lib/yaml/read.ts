import type { Json } from '../json';
import { readPlainBlock } from './line-reader';
import { parseSyntaxTree } from './syntax-tree';
import { TreeReader } from './tree-reader';

export { YamlError } from './error';

export interface ReadOptions {
  /** Keep each unquoted scalar but null as its text, for a schema to type later. */
  readonly scalarsAsText?: boolean;
}

/** Reads one document as kubectl does, but refuses a repeated key. An empty one is null. Throws YamlError. */
export function parseYaml(text: string, options: ReadOptions = {}): Json {
  return (options.scalarsAsText ? undefined : readPlainBlock(text)) ?? parseWithFullParser(text, options);
}

export function parseWithFullParser(text: string, { scalarsAsText = false }: ReadOptions = {}): Json {
  const tree = parseSyntaxTree(text);
  return tree ? new TreeReader(text, scalarsAsText).read(tree) : null;
}
