// The full parser, for what the line reader leaves alone and for the position of a finding.
import { errorAt, type YamlError } from './error';
import { eventsOf, jsYaml, type NodeEvent, startOf, styleOf, valueOf } from './events';
import { unportableForm } from './unportable';

interface Placed {
  readonly offset: number;
  readonly anchor: string | undefined;
}

export interface ScalarNode extends Placed {
  readonly type: 'scalar';
  readonly text: string;
  readonly style: 'plain' | 'quoted' | 'block';
  readonly tag: string | undefined;
}

export interface CollectionNode extends Placed {
  readonly type: 'map' | 'list';
  /** For a map: key, value, key, value. */
  readonly children: SyntaxNode[];
}

export interface AliasNode {
  readonly type: 'alias';
  readonly offset: number;
  readonly name: string;
}

export type SyntaxNode = ScalarNode | CollectionNode | AliasNode;

export interface SyntaxTree {
  /** Absent in an empty document. */
  readonly root: SyntaxNode | undefined;
  /** The text as YAML 1.2 spells it. */
  readonly spelling: string;
  /** The first thing in it that kubectl cannot read. */
  readonly unportable: YamlError | undefined;
}

/** The tree of one document. Throws YamlError. */
export function parseSyntaxTree(text: string): SyntaxTree {
  const { EVENT_ID } = jsYaml();
  const { events, spelling, offsetInText } = eventsOf(text);
  const stream: SyntaxNode[] = [];
  const open: SyntaxNode[][] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.DOCUMENT) open.push(stream);
    else {
      const siblings = open.at(-1) ?? stream;
      const start = startOf(event);
      // An empty value has no offset of its own.
      const node = nodeOf(spelling, event, start < 0 ? (siblings.at(-1)?.offset ?? 0) : offsetInText(start));
      siblings.push(node);
      if ('children' in node) open.push(node.children);
    }
  }
  if (stream[1]) throw errorAt(text, stream[1].offset, 'A second document starts here, but only one is expected.');
  const form = unportableForm(spelling, events);
  return { root: stream[0], spelling, unportable: form && errorAt(text, offsetInText(form.at), form.message) };
}

function nodeOf(text: string, event: NodeEvent, offset: number): SyntaxNode {
  const { EVENT_ID } = jsYaml();
  const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
  if (event.type === EVENT_ID.ALIAS) return { type: 'alias', offset, name: anchor ?? '' };
  if (event.type !== EVENT_ID.SCALAR) {
    return { type: event.type === EVENT_ID.MAPPING ? 'map' : 'list', offset, anchor, children: [] };
  }
  const tag = event.tagStart < 0 ? undefined : text.slice(event.tagStart, event.tagEnd);
  return { type: 'scalar', offset, anchor, text: valueOf(text, event), style: styleOf(event), tag };
}

export function pairsOf({ children }: CollectionNode): (readonly [key: SyntaxNode, value: SyntaxNode])[] {
  return children.flatMap((key, i) => {
    const value = i % 2 === 0 ? children[i + 1] : undefined;
    return value ? [[key, value] as const] : [];
  });
}
