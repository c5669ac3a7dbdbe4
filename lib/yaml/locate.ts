import { entryFor } from '../collections';
import type { FieldPath } from '../field-path';
import { type Position, positionsIn, YamlError } from './error';
import { resolvePlain } from './scalar';
import { pairsOf, parseSyntaxTree, type SyntaxNode } from './syntax-tree';

/** `lineOffset` counts lines into a block of text at the end of the path. */
export type Locator = (path: FieldPath, lineOffset?: number) => Position;

/** The node that a finding points at (an entry's key), and the node to go on from. */
type Child = readonly [SyntaxNode, SyntaxNode];
/** Each map's entries by key, so that many findings in one large map stay cheap. */
type Indexes = Map<SyntaxNode, Map<string | number, Child>>;

/** Finds fields in one document. A field that is not written there resolves to its nearest parent. */
export function locatorFor(text: string): Locator {
  const root = treeOf(text);
  const positionOf = positionsIn(text);
  const indexes: Indexes = new Map();
  return (path, lineOffset) => {
    let node = root;
    let offset = root?.offset ?? 0;
    for (const step of path) {
      const found = node && childOf(node, step, indexes);
      if (!found) return positionOf(offset);
      offset = found[0].offset;
      node = found[1];
    }
    if (lineOffset === undefined || node?.type !== 'scalar' || node.style !== 'block') return positionOf(offset);
    const margin = /^\n* */.exec(text.slice(node.offset))?.[0].replaceAll('\n', '') ?? '';
    return { line: positionOf(node.offset).line + lineOffset, column: margin.length + 1 };
  };
}

function treeOf(text: string): SyntaxNode | undefined {
  try {
    return parseSyntaxTree(text).root;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

function childOf(node: SyntaxNode, step: string | number, indexes: Indexes): Child | undefined {
  if (node.type === 'map') return entryFor(indexes, node, () => byKey(pairsOf(node))).get(step);
  const element = node.type === 'list' && typeof step === 'number' ? node.children[step] : undefined;
  return element && [element, element];
}

/** A key is found as it is spelt, and as it is read. Of two equal keys the last wins. */
function byKey(pairs: readonly Child[]): Map<string | number, Child> {
  const index = new Map<string | number, Child>();
  for (const pair of pairs) {
    const [key] = pair;
    if (key.type === 'scalar') index.set(key.text, pair).set(String(resolvePlain(key.text)), pair);
  }
  return index;
}
