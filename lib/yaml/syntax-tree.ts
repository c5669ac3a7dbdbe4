// The full parser, for what the line reader leaves alone and for the position of a finding.
import type { Event, MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import { lazy } from '../lazy';
import { MOST_NESTING } from '../limits';
import { errorAt } from './error';
import { explainSyntaxError } from './syntax-hints';

const jsYaml = lazy(() => require('js-yaml') as typeof import('js-yaml'));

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

/** The tree of one document, or nothing if it is empty. Throws YamlError. */
export function parseSyntaxTree(text: string): SyntaxNode | undefined {
  const { EVENT_ID } = jsYaml();
  const stream: SyntaxNode[] = [];
  const open: SyntaxNode[][] = [];
  for (const event of eventsOf(text)) {
    if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.DOCUMENT) open.push(stream);
    else {
      const siblings = open.at(-1) ?? stream;
      const node = nodeOf(text, event, siblings.at(-1)?.offset ?? 0);
      siblings.push(node);
      if ('children' in node) open.push(node.children);
    }
  }
  if (stream[1]) throw errorAt(text, stream[1].offset, 'A second document starts here, but only one is expected.');
  return stream[0];
}

function eventsOf(text: string): Event[] {
  const { parseEvents, YAMLException } = jsYaml();
  try {
    return parseEvents(text, { maxDepth: MOST_NESTING });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw explainSyntaxError(text, error.mark?.position ?? 0, error.reason);
  }
}

function nodeOf(text: string, event: Extract<Event, { anchorStart: number }>, lastOffset: number): SyntaxNode {
  const { EVENT_ID } = jsYaml();
  const anchor = event.anchorStart < 0 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
  if (event.type === EVENT_ID.ALIAS) return { type: 'alias', offset: event.anchorStart - 1, name: anchor ?? '' };
  return event.type === EVENT_ID.SCALAR ? scalarOf(text, event, anchor, lastOffset) : collectionOf(event, anchor);
}

function collectionOf(event: MappingEvent | SequenceEvent, anchor: string | undefined): CollectionNode {
  return { type: event.type === jsYaml().EVENT_ID.MAPPING ? 'map' : 'list', offset: event.start, anchor, children: [] };
}

function scalarOf(text: string, event: ScalarEvent, anchor: string | undefined, lastOffset: number): ScalarNode {
  const { getScalarValue, SCALAR_STYLE } = jsYaml();
  const quoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return {
    type: 'scalar',
    // An empty value has no offset of its own.
    offset: event.valueStart < 0 ? lastOffset : event.valueStart - (quoted ? 1 : 0),
    anchor,
    text: getScalarValue(text, event),
    style: event.style === SCALAR_STYLE.PLAIN ? 'plain' : quoted ? 'quoted' : 'block',
    tag: event.tagStart < 0 ? undefined : text.slice(event.tagStart, event.tagEnd),
  };
}

export function pairsOf({ children }: CollectionNode): (readonly [key: SyntaxNode, value: SyntaxNode])[] {
  return children.flatMap((key, i) => {
    const value = i % 2 === 0 ? children[i + 1] : undefined;
    return value ? [[key, value] as const] : [];
  });
}
