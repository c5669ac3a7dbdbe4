// What YAML 1.2 allows and kubectl cannot read. The forms were found by comparing the two.
import type { Event, ScalarEvent } from 'js-yaml';
import { firstIndexWhere } from '../collections';
import { jsYaml, type NodeEvent, startOf, styleOf } from './events';

const ADVICE = {
  control: 'kubectl cannot read a control character. Remove it, or write it as an escape in double quotes.',
  tab: 'kubectl cannot read a tab at the start of this line, even if the line is empty. Use spaces.',
  anchor: 'kubectl takes only letters, digits, "-" and "_" in the name of an anchor. Rename it.',
  glued: 'kubectl needs a space after a tag or an anchor. If this is text, put it in quotes.',
  escape: 'kubectl does not know this escape. Write the character itself.',
  flowText: 'Inside [ ] or { }, kubectl cannot read a "?" or a leading ":". Put the value in quotes.',
  flowKey: 'kubectl needs a key and its colon on one line, and a space after the colon.',
  nestedKey: 'kubectl cannot read a second key on this line. Move it to a line of its own, or quote the value.',
};

const CONTROL = /[^\t\n -~\x85\xa0-\ufffd]/;
const ESCAPE = /\\(?:\/|(?:u|U0000)[dD][89a-fA-F]|([^]))/g;
const LEADING_TAB = /^ *(?:- +)*-?(?=\t)/gm;
const MARGIN_IN_HEAD = /[|>][+-]?\d[+-]? *(?:#.*)?$/;
const FLOW_KEY_END = /['"]?(\s*):(.?)/y;

interface Form {
  readonly at: number;
  readonly message: string;
}

interface PlacedNode {
  readonly event: NodeEvent;
  readonly start: number;
  /** How many brackets are open after its start. */
  readonly brackets: number;
  /** The column of the nearest map or list in block style. */
  readonly indent: number;
  /** It is a key of a map in block style. */
  readonly isKey: boolean;
  children: number;
}

export function unportableForm(text: string, events: readonly Event[]): Form | undefined {
  const control = text.search(CONTROL);
  if (control >= 0) return { at: control, message: ADVICE.control };
  const nodes = placedNodes(text, events);
  for (const node of nodes) {
    const form = nodeForm(text, node);
    if (form) return form;
  }
  const tabs = text.includes('\t')
    ? [...text.matchAll(LEADING_TAB)].map(({ index, 0: lead }) => index + lead.length)
    : [];
  const nodeBefore = (at: number): PlacedNode | undefined =>
    nodes[firstIndexWhere(nodes.length, (index) => (nodes[index]?.start ?? 0) > at) - 1];
  const tab = tabs.find((at) => !isTabAllowed(text, at, nodeBefore(at)));
  return tab === undefined ? undefined : { at: tab, message: ADVICE.tab };
}

function placedNodes(text: string, events: readonly Event[]): PlacedNode[] {
  const { EVENT_ID, COLLECTION_STYLE } = jsYaml();
  const nodes: PlacedNode[] = [];
  const parents: PlacedNode[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) parents.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;
    const parent = parents.at(-1);
    const { brackets = 0, indent = -1 } = parent ?? {};
    const start = Math.max(startOf(event), event.anchorStart - 1);
    const isFlow = 'start' in event && event.style === COLLECTION_STYLE.FLOW;
    const isBlock = 'start' in event && !isFlow;
    const node = {
      event,
      start,
      brackets: brackets + Number(isFlow),
      indent: isBlock ? leadOf(text, start).length : indent,
      isKey: parent !== undefined && takesKey(parent),
      children: 0,
    };
    if (parent) parent.children++;
    if (start >= 0) nodes.push(node);
    if ('start' in event) parents.push(node);
  }
  return nodes;
}

function takesKey({ event, brackets, children }: PlacedNode): boolean {
  return event.type === jsYaml().EVENT_ID.MAPPING && brackets === 0 && children % 2 === 0;
}

function leadOf(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

function nodeForm(text: string, { event, start, brackets, isKey }: PlacedNode): Form | undefined {
  const property = propertyForm(text, event);
  if (property) return property;
  if (isKey && /[^\s?:-]/.test(leadOf(text, start).replace(/[&!]\S* +/g, ''))) {
    return { at: start, message: ADVICE.nestedKey };
  }
  if ('valueStart' in event) return event.valueStart < 0 ? undefined : scalarForm(text, event, brackets > 0);
  const isNested = 'start' in event && brackets === 0 && /[^\s?:-]/.test(leadOf(text, start));
  return isNested ? { at: start, message: ADVICE.nestedKey } : undefined;
}

function propertyForm(text: string, event: NodeEvent): Form | undefined {
  const { anchorStart: at, anchorEnd } = event;
  if (at >= 0 && /[^\w-]/.test(text.slice(at, anchorEnd))) return { at, message: ADVICE.anchor };
  if (at >= 0 && /[[{]/.test(text[anchorEnd] ?? '')) return { at, message: ADVICE.glued };
  const isGlued =
    'tagStart' in event && event.tagStart >= 0 && !/^[^#]*\s$/.test(text.slice(event.tagStart, event.tagEnd + 1));
  return isGlued ? { at: event.tagStart, message: ADVICE.glued } : undefined;
}

function scalarForm(text: string, event: ScalarEvent, isFlow: boolean): Form | undefined {
  const { valueStart: at, valueEnd } = event;
  const written = text.slice(at, valueEnd);
  if (event.style === jsYaml().SCALAR_STYLE.DOUBLE_QUOTED && !event.fast) {
    const unknown = [...written.matchAll(ESCAPE)].find(([, known]) => known === undefined);
    if (unknown) return { at: at + unknown.index, message: ADVICE.escape };
  }
  if (!isFlow) return undefined;
  const isPlain = styleOf(event) === 'plain';
  if (isPlain && /^:|\?/.test(written)) return { at, message: ADVICE.flowText };
  FLOW_KEY_END.lastIndex = valueEnd;
  const [, gap, next = ''] = FLOW_KEY_END.exec(text) ?? [];
  const isBadKey = gap !== undefined && ((written + gap).includes('\n') || (isPlain && /[[{]/.test(next)));
  return isBadKey && !/\?\s*['"]?$/.test(leadOf(text, at)) ? { at, message: ADVICE.flowKey } : undefined;
}

/** For a tab that has only spaces or dashes before it on its line. `node` is the last that starts before it. */
function isTabAllowed(text: string, at: number, node: PlacedNode | undefined): boolean {
  if (!node) return false;
  const { event, start, brackets, indent } = node;
  const style = 'valueEnd' in event ? styleOf(event) : undefined;
  const end = 'valueEnd' in event ? event.valueEnd : start;
  const gap = text.slice(end, at);
  // After unquoted text it may be the start of another line of that text.
  if (style === 'plain' && gap.trim() === '') return leadOf(text, at).length > indent;
  // The first line of a block of text sets its margin, unless the head gives one.
  if (style === 'block' && at < end) {
    return /[^ \n]/.test(text.slice(start, at)) || MARGIN_IN_HEAD.test(leadOf(text, start - 1));
  }
  return at < end || gap.split(/[\]}]/).length <= brackets;
}
