// Reads plain block YAML, which nearly all manifests are, several times faster than the full parser.
// It gives up on anything else, faults included, so it never decides what a doubtful document means.
import { type Json, type JsonMap, type MutableMap, setOwn } from '../json';
import { MOST_NESTING } from '../limits';
import { isSendable, resolvePlain } from './scalar';

const NEWLINE = 10;
const SPACE = 32;
const DOUBLE_QUOTE = 34;
const HASH = 35;
const SINGLE_QUOTE = 39;
const COMMA = 44;
const DASH = 45;
const COLON = 58;
const OPEN_LIST = 91;
const CLOSE_LIST = 93;
const OPEN_MAP = 123;
const BAR = 124;
const CLOSE_MAP = 125;

/** The `indent` once the text is used up. */
const END = -1;
const LONGEST_KEY = 1000;

const UNUSUAL_CHARACTER = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe]/;
const BLOCK_PLAIN = /(?:[^-?:,[\]{}#&*!|>'"%@` \n]|-(?![ \n]))[^: \n]*(?:(?::(?![ \n])| +(?![#: \n]))[^: \n]*)*/y;
const FLOW_PLAIN = /-*[\w/.][-\w/.=+*]*/y;
const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\["\\nt][^"\\\n]*)*"/y;
const SINGLE_QUOTED = /'[^'\n]*(?:''[^'\n]*)*'/y;
const DOCUMENT_MARKER = /\n(?:---|\.\.\.)/;

/** Made once: building a stack trace costs more than reading a document. */
const GIVE_UP = new Error('left to the full parser');

/** The map or list that a document holds, or undefined if the full parser must read it. */
export function readPlainBlock(text: string): Json | undefined {
  const hasMarker = text.startsWith('---') || text.startsWith('...') || DOCUMENT_MARKER.test(text);
  if (hasMarker || UNUSUAL_CHARACTER.test(text)) return undefined;
  try {
    return new LineReader(text.endsWith('\n') ? text : `${text}\n`).document();
  } catch (error) {
    // A line of many megabytes overflows the stack of a regular expression.
    if (error === GIVE_UP || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The first `push` makes room for 17 elements, and most lists keep one or two to the end of the run. */
function trimmed(list: readonly Json[]): Json[] {
  return list.slice();
}

class LineReader {
  private at = 0;
  /** The column of the node that starts at `at`. */
  private indent = 0;

  constructor(private readonly text: string) {}

  document(): Json {
    this.seekContent(0);
    const value = this.block(0);
    if (this.indent !== END) throw GIVE_UP;
    return value;
  }

  private block(depth: number): Json {
    return this.atDash() ? this.list(depth + 1) : this.map(this.scalar(BLOCK_PLAIN), depth + 1);
  }

  /** Starts just after the first key. */
  private map(firstKey: Json, depth: number): JsonMap {
    if (depth > MOST_NESTING / 2) throw GIVE_UP;
    const { indent } = this;
    const map: MutableMap = {};
    for (let key = firstKey; ; key = this.scalar(BLOCK_PLAIN)) {
      if (!this.atColon()) throw GIVE_UP;
      this.at++;
      this.addEntry(map, key, this.endsLine() ? this.below(indent, true, depth) : this.inline(indent));
      if (this.indent < indent) return map;
      if (this.indent > indent) throw GIVE_UP;
    }
  }

  private addEntry(map: MutableMap, key: Json, value: Json): void {
    if (typeof key !== 'string' || key === '<<' || key.length > LONGEST_KEY || Object.hasOwn(map, key)) throw GIVE_UP;
    setOwn(map, key, value);
  }

  private list(depth: number): Json {
    if (depth > MOST_NESTING / 2) throw GIVE_UP;
    const { indent } = this;
    const list: Json[] = [];
    do {
      const dash = this.at++;
      list.push(this.endsLine() ? this.below(indent, false, depth) : this.element(indent, this.at - dash, depth));
    } while (this.indent === indent && this.atDash());
    return trimmed(list);
  }

  private element(listIndent: number, offset: number, depth: number): Json {
    const first = this.text.charCodeAt(this.at);
    if (first === BAR || first === OPEN_LIST || first === OPEN_MAP) return this.inline(listIndent);
    this.indent = listIndent + offset;
    if (this.atDash()) return this.list(depth + 1);
    const scalar = this.scalar(BLOCK_PLAIN);
    if (this.atColon()) return this.map(scalar, depth + 1);
    this.finishLine(listIndent);
    return scalar;
  }

  /** The value on the lines under a key or a dash. A key's list need not be indented. */
  private below(parentIndent: number, underKey: boolean, depth: number): Json {
    this.seekContent(this.text.indexOf('\n', this.at) + 1);
    const nested = this.indent > parentIndent || (underKey && this.indent === parentIndent && this.atDash());
    return nested ? this.block(depth) : null;
  }

  private inline(parentIndent: number): Json {
    const first = this.text.charCodeAt(this.at);
    if (first === BAR) return this.literal(parentIndent);
    const value = first === OPEN_LIST || first === OPEN_MAP ? this.flow(0) : this.scalar(BLOCK_PLAIN);
    this.finishLine(parentIndent);
    return value;
  }

  private scalar(plain: RegExp): Json {
    const first = this.text.charCodeAt(this.at);
    if (first === SINGLE_QUOTE) return this.take(SINGLE_QUOTED).slice(1, -1).replaceAll("''", "'");
    if (first === DOUBLE_QUOTE) {
      const quoted = this.take(DOUBLE_QUOTED);
      return quoted.includes('\\') ? (JSON.parse(quoted) as string) : quoted.slice(1, -1);
    }
    const value = resolvePlain(this.take(plain));
    if (!isSendable(value)) throw GIVE_UP;
    return value;
  }

  /** A value in or of `[...]` and `{...}`, all on one line. */
  private flow(depth: number): Json {
    const first = this.text.charCodeAt(this.at);
    if (first !== OPEN_LIST && first !== OPEN_MAP) return this.scalar(FLOW_PLAIN);
    if (depth > MOST_NESTING / 4) throw GIVE_UP;
    const list: Json[] = [];
    const map: MutableMap = {};
    this.at++;
    for (let count = 0; !this.skipped(first === OPEN_LIST ? CLOSE_LIST : CLOSE_MAP); count++) {
      if (count > 0 && !this.skipped(COMMA)) throw GIVE_UP;
      this.skipSpaces();
      if (first === OPEN_LIST) list.push(this.flow(depth + 1));
      else this.flowEntry(map, depth + 1);
    }
    return first === OPEN_LIST ? trimmed(list) : map;
  }

  private flowEntry(map: MutableMap, depth: number): void {
    const key = this.scalar(FLOW_PLAIN);
    if (!this.atColon()) throw GIVE_UP;
    this.at++;
    this.skipSpaces();
    this.addEntry(map, key, this.flow(depth));
  }

  /** `|` or `|-`, with text on its first line and no line of spaces alone. */
  private literal(parentIndent: number): string {
    const { text } = this;
    const stripped = text.charCodeAt(this.at + 1) === DASH;
    let start = this.at + (stripped ? 3 : 2);
    const margin = this.spacesAt(start);
    if (text.charCodeAt(start - 1) !== NEWLINE || margin <= parentIndent) throw GIVE_UP;
    const lines: string[] = [];
    for (let end = text.indexOf('\n', start); end >= 0; end = text.indexOf('\n', (start = end + 1))) {
      const spaces = this.spacesAt(start);
      if (end > start && spaces === end - start) throw GIVE_UP;
      if (end > start && spaces < margin) break;
      lines.push(text.slice(start + margin, end));
    }
    while (lines.at(-1) === '') lines.pop();
    this.seekContent(start);
    if (this.indent > parentIndent) throw GIVE_UP;
    return lines.join('\n') + (stripped ? '' : '\n');
  }

  private take(token: RegExp): string {
    const start = (token.lastIndex = this.at);
    if (!token.test(this.text)) throw GIVE_UP;
    this.at = token.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** Moves on after a value. A deeper line would continue it. */
  private finishLine(parentIndent: number): void {
    if (!this.endsLine()) throw GIVE_UP;
    this.seekContent(this.text.charCodeAt(this.at) === NEWLINE ? this.at + 1 : this.text.indexOf('\n', this.at) + 1);
    if (this.indent > parentIndent) throw GIVE_UP;
  }

  /** From the start of a line, moves to the next content that is not a comment. */
  private seekContent(lineStart: number): void {
    const { text } = this;
    for (let start = lineStart; start < text.length; start = text.indexOf('\n', this.at) + 1) {
      this.indent = this.spacesAt(start);
      this.at = start + this.indent;
      const first = text.charCodeAt(this.at);
      if (first !== NEWLINE && first !== HASH) return;
    }
    this.at = text.length - 1;
    this.indent = END;
  }

  /** Skips spaces, and tells whether at most a comment is left on the line. */
  private endsLine(): boolean {
    const spaced = this.skipSpaces();
    const next = this.text.charCodeAt(this.at);
    return next === NEWLINE || (next === HASH && spaced);
  }

  private skipped(character: number): boolean {
    this.skipSpaces();
    const found = this.text.charCodeAt(this.at) === character;
    if (found) this.at++;
    return found;
  }

  private skipSpaces(): boolean {
    const spaces = this.spacesAt(this.at);
    this.at += spaces;
    return spaces > 0;
  }

  private spacesAt(start: number): number {
    let end = start;
    while (this.text.charCodeAt(end) === SPACE) end++;
    return end - start;
  }

  private atDash(): boolean {
    return this.atIndicator(DASH);
  }

  private atColon(): boolean {
    return this.atIndicator(COLON);
  }

  private atIndicator(character: number): boolean {
    if (this.text.charCodeAt(this.at) !== character) return false;
    const next = this.text.charCodeAt(this.at + 1);
    return next === SPACE || next === NEWLINE;
  }
}
