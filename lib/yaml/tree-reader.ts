// Turns a syntax tree into data as kubectl does, and refuses what would be lost or changed on the way.
import { isList, isMap, type Json, type JsonMap, type MutableMap, setOwn } from '../json';
import { lazy } from '../lazy';
import { MEBIBYTE, MOST_ALIAS_GROWTH, MOST_NESTING } from '../limits';
import { errorAt, positionsIn, YamlError } from './error';
import { isSendable, resolvePlain, type Scalar } from './scalar';
import { TOO_DEEP, UNQUOTED_PLACEHOLDER } from './syntax-hints';
import { type AliasNode, type CollectionNode, pairsOf, type ScalarNode, type SyntaxNode } from './syntax-tree';

/** What a node adds to the written-out size besides its text: indentation and punctuation. */
const NODE_SIZE = 8;

const TYPE_OF_TAG = new Map([
  ['!!bool', ['boolean']],
  ['!!int', ['number', 'bigint']],
  ['!!float', ['number', 'bigint']],
  ['!!null', ['object']],
]);

const SECOND_OBJECT =
  'The key "kind" is repeated, so one object would replace another. Add the "---" that is missing between the two.';

interface Anchored {
  readonly value: Json;
  readonly size: number;
  readonly height: number;
}

export class TreeReader {
  /** Each key that its map has already. The later value has replaced the earlier. */
  readonly repeatedKeys: YamlError[] = [];
  private readonly positionOf = lazy(() => positionsIn(this.text));
  /** An anchor whose node is still being read has no entry, so a cycle cannot form. */
  private readonly anchors = new Map<string, Anchored>();
  private size = 0;
  private growth = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly scalarsAsText: boolean,
  ) {}

  read(node: SyntaxNode, depth = 0): Json {
    if (node.type === 'alias') return this.alias(node, depth);
    const sizeBefore = this.size;
    const deepestBefore = this.deepest;
    if (node.anchor !== undefined) this.anchors.delete(node.anchor);
    this.deepest = depth;
    this.size += NODE_SIZE + (node.type === 'scalar' ? node.text.length : 0);
    const value = node.type === 'scalar' ? this.scalar(node) : this.collection(node, depth + 1);
    if (node.anchor !== undefined) {
      this.anchors.set(node.anchor, { value, size: this.size - sizeBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return value;
  }

  private alias(node: AliasNode, depth: number): Json {
    const anchored = this.anchors.get(node.name);
    if (!anchored) {
      const advice = 'An anchor must end before its first use, in the same document. If this is text, quote it.';
      throw this.error(node, `This alias has no anchor. ${advice}`, `The alias *${node.name} has no anchor. ${advice}`);
    }
    this.size += anchored.size;
    this.growth += anchored.size;
    this.deepest = Math.max(this.deepest, depth + anchored.height);
    if (this.deepest > MOST_NESTING) throw this.error(node, TOO_DEEP);
    if (this.growth > MOST_ALIAS_GROWTH) {
      const limit = `${MOST_ALIAS_GROWTH / MEBIBYTE} MiB`;
      throw this.error(node, `Aliases add more than ${limit} to this document, which is the limit. Use fewer.`);
    }
    return anchored.value;
  }

  private scalar(node: ScalarNode): Scalar {
    if (node.tag === '!!binary') return Buffer.from(node.text, 'base64').toString();
    const wanted = TYPE_OF_TAG.get(node.tag ?? '');
    if (!wanted && (node.style !== 'plain' || node.tag !== undefined)) return node.text;
    const value = resolvePlain(node.text);
    if (this.scalarsAsText && value !== null) return node.text;
    if (wanted && !wanted.includes(typeof value)) throw this.error(node, 'This value does not fit its tag.');
    if (!isSendable(value)) throw this.error(node, 'Kubernetes has no infinity and no NaN. If this is text, quote it.');
    return value;
  }

  private collection(node: CollectionNode, depth: number): Json {
    return node.type === 'list' ? node.children.map((child) => this.read(child, depth)) : this.map(node, depth);
  }

  private map(node: CollectionNode, depth: number): JsonMap {
    const map: MutableMap = {};
    const written = new Set<string>();
    for (const [keyNode, valueNode] of pairsOf(node)) {
      if (keyNode.type === 'scalar' && keyNode.text === '<<' && keyNode.style === 'plain') {
        this.merge(map, keyNode, this.read(valueNode, depth));
        continue;
      }
      const key = this.key(keyNode, depth);
      if (written.has(key)) this.noteRepeat(keyNode, key, depth);
      written.add(key);
      setOwn(map, key, this.read(valueNode, depth));
    }
    return map;
  }

  private noteRepeat(node: SyntaxNode, key: string, depth: number): void {
    if (key === 'kind' && depth === 1) throw this.error(node, SECOND_OBJECT);
    const fault = 'is repeated in this map. kubectl keeps only the last value, and kustomize refuses it. Remove one.';
    this.repeatedKeys.push(this.error(node, `This key ${fault}`, `The key "${key}" ${fault}`));
  }

  private key(node: SyntaxNode, depth: number): string {
    if (node.type === 'map') throw errorAt(this.text, Math.max(0, node.offset - 1), UNQUOTED_PLACEHOLDER);
    const key = this.read(node, depth);
    if (typeof key === 'object') throw this.error(node, 'A key must be text, not null, a list or a map. Quote it.');
    return String(key);
  }

  /** As in kubectl, the first map of a list wins, and a merge overwrites the keys written above it. */
  private merge(map: MutableMap, at: SyntaxNode, merged: Json): void {
    for (const source of isList(merged) ? merged.toReversed() : [merged]) {
      if (!isMap(source)) throw this.error(at, 'The merge key << takes a map, or a list of maps.');
      for (const [key, value] of Object.entries(source)) setOwn(map, key, value);
    }
  }

  private error(node: SyntaxNode, message: string, detailed?: string): YamlError {
    return new YamlError(message, this.positionOf()(node.offset), detailed);
  }
}
