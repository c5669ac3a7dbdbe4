// js-yaml reads YAML 1.2. kubectl reads a looser YAML, in which quotes and brackets need no indentation. So where
// js-yaml stops at such a form, white space or quotes are added that mean nothing to kubectl, and it starts again.
import type { Event, ScalarEvent } from 'js-yaml';
import { lazy } from '../lazy';
import { MEBIBYTE, MOST_NESTING } from '../limits';
import { countLines } from './stream';
import { explainSyntaxError } from './syntax-hints';

export const jsYaml = lazy(() => require('js-yaml') as typeof import('js-yaml'));

/** Each new start reads the text again. This many characters take a few seconds. */
const MOST_REREAD = 32 * MEBIBYTE;

const ESCAPE = /\\(?:\n((?:[ \t]*\n)+)|[^])/g;

export interface Events {
  readonly events: readonly Event[];
  /** What the events' offsets count in: the text, with whatever had to be added. */
  readonly spelling: string;
  /** From an offset in the spelling to one in the text. */
  readonly offsetInText: (offset: number) => number;
}

export type NodeEvent = Extract<Event, { anchorStart: number }>;

interface Insertion {
  readonly at: number;
  readonly text: string;
}

interface Stop {
  readonly at: number;
  readonly reason: string;
}

/** Throws YamlError. */
export function eventsOf(text: string): Events {
  const inserted: Insertion[] = [];
  const offsetInText = (offset: number): number =>
    inserted.reduceRight(
      (rest, { at, text: added }) => (rest <= at ? rest : Math.max(at, rest - added.length)),
      offset,
    );
  const stops: Stop[] = [];
  for (let spelling = text; ;) {
    const result = attempt(spelling);
    const isStop = 'reason' in result;
    const insertions = isStop ? remedyFor(spelling, result) : quotesForColons(spelling, result);
    if (!isStop && insertions.length === 0) return { events: result, spelling, offsetInText };
    stops.push(isStop ? { ...result, at: offsetInText(result.at) } : { at: 0, reason: 'a colon ends a value' });
    const isTooMuch = (stops.length + insertions.length) * spelling.length > MOST_REREAD;
    if (insertions.length === 0 || isTooMuch) throw explainSyntaxError(text, likelyCause(text, stops));
    for (const insertion of insertions) {
      spelling = spelling.slice(0, insertion.at) + insertion.text + spelling.slice(insertion.at);
      inserted.push(insertion);
    }
  }
}

function attempt(text: string): Event[] | Stop {
  const { parseEvents, YAMLException } = jsYaml();
  try {
    return parseEvents(text, { maxDepth: MOST_NESTING });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { at: error.mark?.position ?? 0, reason: error.reason };
  }
}

/** The insertions that let js-yaml read on as kubectl does, the later one first. */
function remedyFor(text: string, { at, reason }: Stop): Insertion[] {
  const lineStart = text.lastIndexOf('\n', at - 1) + 1;
  const lead = text.slice(lineStart, at);
  const rest = text.slice(at, at + 2);
  const above = text.slice(0, lineStart).trimEnd();
  const indent = above.slice(above.lastIndexOf('\n') + 1).search(/[^ -]|$/) - lead.search(/[^ ]|$/);
  const isShallow = reason === 'deficient indentation' && rest !== '';
  if (isShallow && /^[ \t]*$/.test(lead)) {
    return [{ at: lineStart, text: ' '.repeat(indent > 0 ? indent : 2) }];
  }
  // A tab before a bracket or inside one, on the line of its key.
  if (isShallow && lead.includes('\t')) {
    return [{ at, text: `\n${' '.repeat(lead.search(/[^ -]/) + 2)}` }];
  }
  // The head of a block of text, on a line of its own in the column of its key.
  if (/^[|>]/.test(rest) && /^ *$/.test(lead) && above.endsWith(':') && indent === 0) return [{ at, text: ' ' }];
  // A comment straight after a bracket, a comma, a quote or the head of a block of text.
  if (rest.startsWith('#') && /[[\]{},"'|>+\d-]$/.test(lead)) return [{ at, text: ' ' }];
  // The dash of `[apply, -f, -]`.
  if (/^-[,\]}]/.test(rest) && reason.includes('flow collection')) return quotesAround(at, at + 1);
  return [];
}

/** In `[tcp:]` and `{a:, b: 1}`, kubectl takes the colon for part of the text, and YAML 1.2 for the end of a key. */
function quotesForColons(text: string, events: readonly Event[]): Insertion[] {
  return events.toReversed().flatMap((event) => {
    if (!('valueEnd' in event) || styleOf(event) !== 'plain' || event.valueStart < 0) return [];
    const isCut = text[event.valueEnd] === ':' && ',]}'.includes(text[event.valueEnd + 1] ?? ' ');
    return isCut && !text.slice(event.valueStart, event.valueEnd).includes("'")
      ? quotesAround(event.valueStart, event.valueEnd + 1)
      : [];
  });
}

function quotesAround(start: number, end: number): Insertion[] {
  return [end, start].map((at) => ({ at, text: "'" }));
}

/** A quote or a bracket that is never closed takes in the lines below it. The fault is where that began. */
function likelyCause(text: string, stops: readonly Stop[]): Stop {
  return stops.reduceRight((cause, earlier) => {
    const isRunOn = cause.reason.includes('end of the stream') || countLines(text, earlier.at, cause.at) <= 1;
    return isRunOn && earlier.reason === 'deficient indentation' ? earlier : cause;
  });
}

/** Below 0 for an empty value. */
export function startOf(event: NodeEvent): number {
  const { EVENT_ID } = jsYaml();
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event.type !== EVENT_ID.SCALAR) return event.start;
  return event.valueStart - (styleOf(event) === 'quoted' ? 1 : 0);
}

export function styleOf({ style }: ScalarEvent): 'plain' | 'quoted' | 'block' {
  const { SCALAR_STYLE } = jsYaml();
  if (style === SCALAR_STYLE.PLAIN) return 'plain';
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 'quoted' : 'block';
}

export function valueOf(text: string, event: ScalarEvent): string {
  const { getScalarValue, SCALAR_STYLE } = jsYaml();
  if (event.style !== SCALAR_STYLE.DOUBLE_QUOTED || event.fast) return getScalarValue(text, event);
  // js-yaml drops the empty lines after an escaped line break, and each is a line break of the value.
  const written = text
    .slice(event.valueStart, event.valueEnd)
    .replace(ESCAPE, (escape, empty?: string) => (empty ? `${empty.replace(/.*\n/g, '\\n')}\\\n` : escape));
  return getScalarValue(written, { ...event, valueStart: 0, valueEnd: written.length });
}
