import type { FieldPath } from '../field-path';
import { type Position, positionsIn, YamlError } from './error';
import { resolvePlain } from './scalar';
import { pairsOf, parseSyntaxTree, type SyntaxNode } from './syntax-tree';

/** `lineOffset` counts lines into a block of text at the end of the path. */
export type Locator = (path: FieldPath, lineOffset?: number) => Position;

/** Finds fields in one document. A field that is not written there resolves to its nearest parent. */
export function locatorFor(text: string): Locator {
  const root = treeOf(text);
  const positionOf = positionsIn(text);
  return (path, lineOffset) => {
    let [node, offset] = [root, root?.offset ?? 0];
    for (const step of path) {
      const found = node && childOf(node, step);
      if (!found) return positionOf(offset);
      [offset, node] = [found[0].offset, found[1]];
    }
    if (lineOffset === undefined || node?.type !== 'scalar' || node.style !== 'block') return positionOf(offset);
    const margin = /^\n* */.exec(text.slice(node.offset))?.[0].replaceAll('\n', '') ?? '';
    return { line: positionOf(node.offset).line + lineOffset, column: margin.length + 1 };
  };
}

function treeOf(text: string): SyntaxNode | undefined {
  try {
    return parseSyntaxTree(text);
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** The node that a finding points at (an entry's key), and the node to go on from. */
function childOf(node: SyntaxNode, step: string | number): readonly [SyntaxNode, SyntaxNode] | undefined {
  if (node.type === 'map') {
    const spells = (text: string): boolean => text === step || String(resolvePlain(text)) === step;
    return pairsOf(node).find(([key]) => key.type === 'scalar' && spells(key.text));
  }
  const element = node.type === 'list' && typeof step === 'number' ? node.children[step] : undefined;
  return element && [element, element];
}
