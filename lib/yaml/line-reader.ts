// Reads YAML without anchors and tags, which nearly all manifests are, several times faster than the full parser.
// It gives up on anything else, faults included, so it never decides what a doubtful document means.
import { type Json, type JsonMap, type MutableMap, setOwn } from '../json';
import { MOST_NESTING } from '../limits';
import { blockText, quotedText, unwrapped } from './folding';
import { COLON, END, GIVE_UP, LineCursor, NEWLINE, SPACE } from './line-cursor';
import { blockAt, keyAt, OFTEN_REPEATED, rememberBlock, rememberKey } from './repeats';
import { isSendable, resolvePlain } from './scalar';
import {
  BLOCK_HEAD,
  BLOCK_PLAIN,
  CONTINUATION,
  DOUBLE_QUOTED,
  FLOW_PLAIN,
  isOrdinaryDocument,
  SINGLE_QUOTED,
} from './tokens';

const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const COMMA = 44;
const GREATER = 62;
const OPEN_LIST = 91;
const CLOSE_LIST = 93;
const OPEN_MAP = 123;
const BAR = 124;
const CLOSE_MAP = 125;

/** A shared block brings its own depth along. */
const DEEPEST_REPEATED = MOST_NESTING / 10;
const LONGEST_KEY = 1000;

/** The map or list that a document holds, or undefined if the full parser must read it. */
export function readPlainBlock(text: string): Json | undefined {
  if (!isOrdinaryDocument(text)) return undefined;
  try {
    return new LineReader(text.endsWith('\n') ? text : `${text}\n`).document();
  } catch (error) {
    // A line of many megabytes overflows the stack of a regular expression.
    if (error === GIVE_UP || error instanceof RangeError) return undefined;
    throw error;
  }
}

function resolved(plain: string): Json {
  const value = resolvePlain(plain);
  if (!isSendable(value)) throw GIVE_UP;
  return value;
}

class LineReader extends LineCursor {
  document(): Json {
    this.seekContent(0);
    const value = this.node(END, 0);
    if (this.indent !== END || typeof value !== 'object' || value === null) throw GIVE_UP;
    return value;
  }

  /** What starts a line, or follows a dash. */
  private node(parentIndent: number, depth: number): Json {
    if (this.atDash()) return this.list(depth + 1);
    const start = this.at;
    const first = this.text.charCodeAt(start);
    if (first === OPEN_LIST || first === OPEN_MAP || first === BAR || first === GREATER) {
      return this.inline(parentIndent);
    }
    const key = this.blockKey();
    if (this.atColon()) return this.map(key, depth + 1);
    this.at = start;
    return this.inline(parentIndent);
  }

  /** Starts just after the first key. */
  private map(firstKey: Json, depth: number): JsonMap {
    if (depth > MOST_NESTING / 2) throw GIVE_UP;
    const { indent } = this;
    const map: MutableMap = {};
    for (let key = firstKey; ; key = this.blockKey()) {
      if (!this.atColon()) throw GIVE_UP;
      this.at++;
      this.addEntry(map, key, this.endsLine() ? this.underKey(key, depth) : this.inline(indent));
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
      const isBelow = this.endsLine();
      this.indent += this.at - dash;
      list.push(isBelow ? this.below(indent, false, depth) : this.node(indent, depth));
    } while (this.indent === indent && this.atDash());
    // The first `push` makes room for 17 elements, and most lists keep one or two to the end of the run.
    return list.slice();
  }

  private underKey(key: Json, depth: number): Json {
    const { text, indent } = this;
    const start = text.indexOf('\n', this.at);
    const block = OFTEN_REPEATED.has(key) && depth <= DEEPEST_REPEATED ? blockAt(text, start, key, indent) : undefined;
    if (block === undefined) return this.below(indent, true, depth);
    if (block.value !== undefined) {
      this.seekContent(start + block.text.length);
      return block.value;
    }
    const value = this.below(indent, true, depth);
    // A line that is left over is a fault, which must be found again the next time.
    if (this.indent === END || this.at - this.indent === start + block.text.length) rememberBlock(block, value);
    return value;
  }

  /** The value on the lines under a key or a dash. A key's list need not be indented. */
  private below(parentIndent: number, underKey: boolean, depth: number): Json {
    this.seekContent(this.text.indexOf('\n', this.at) + 1);
    const nested = this.indent > parentIndent || (underKey && this.indent === parentIndent && this.atDash());
    return nested ? this.node(parentIndent, depth) : null;
  }

  /** A value that is no block map or list. */
  private inline(parentIndent: number): Json {
    const first = this.text.charCodeAt(this.at);
    if (first === BAR || first === GREATER) return this.blockScalar(parentIndent);
    const isPlain = first !== OPEN_LIST && first !== OPEN_MAP && first !== SINGLE_QUOTE && first !== DOUBLE_QUOTE;
    if (isPlain) return this.plain(parentIndent);
    const value = this.flow(parentIndent, 0);
    this.finishLine();
    if (this.indent > parentIndent) throw GIVE_UP;
    return value;
  }

  /** Unquoted text, which each deeper line continues. */
  private plain(parentIndent: number): Json {
    const start = this.at;
    const firstLine = this.take(BLOCK_PLAIN);
    let end = this.at;
    this.finishLine();
    if (this.indent <= parentIndent) return resolved(firstLine);
    while (this.indent > parentIndent) {
      // A comment ends the text, so nothing deeper may follow one.
      if (this.text.slice(end, this.at).includes('#')) throw GIVE_UP;
      this.take(CONTINUATION);
      end = this.at;
      this.finishLine();
    }
    return unwrapped(this.text.slice(start, end));
  }

  private blockKey(): Json {
    const start = this.at;
    const known = keyAt(this.text, start);
    this.at += known.length;
    if (known !== '' && this.atColon()) return known;
    this.at = start;
    const key = this.key(BLOCK_PLAIN);
    if (typeof key === 'string' && this.at === start + key.length && this.atColon()) rememberKey(key);
    return key;
  }

  /** A scalar that stays on its line if it is a key. */
  private key(plain: RegExp): Json {
    const first = this.text.charCodeAt(this.at);
    if (first !== SINGLE_QUOTE && first !== DOUBLE_QUOTE) return resolved(this.take(plain));
    const written = this.take(first === SINGLE_QUOTE ? SINGLE_QUOTED : DOUBLE_QUOTED);
    return written.includes('\n') ? null : (quotedText(written) ?? null);
  }

  private quoted(token: RegExp, parentIndent: number): string {
    const written = this.take(token);
    for (let end = written.indexOf('\n'); end >= 0; end = written.indexOf('\n', end + 1)) {
      const isEmpty = written.charCodeAt(end + 1) === NEWLINE;
      if (!isEmpty && this.spacesAt(this.at - written.length + end + 1) <= parentIndent) throw GIVE_UP;
    }
    const value = quotedText(written);
    if (value === undefined) throw GIVE_UP;
    return value;
  }

  /** A value in quotes, or in or of `[...]` and `{...}`. */
  private flow(parentIndent: number, depth: number): Json {
    const first = this.text.charCodeAt(this.at);
    if (first === SINGLE_QUOTE) return this.quoted(SINGLE_QUOTED, parentIndent);
    if (first === DOUBLE_QUOTE) return this.quoted(DOUBLE_QUOTED, parentIndent);
    if (first !== OPEN_LIST && first !== OPEN_MAP) return resolved(this.take(FLOW_PLAIN));
    if (depth > MOST_NESTING / 4) throw GIVE_UP;
    this.at++;
    return first === OPEN_LIST ? this.flowList(parentIndent, depth + 1) : this.flowMap(parentIndent, depth + 1);
  }

  private flowList(parentIndent: number, depth: number): Json {
    const list: Json[] = [];
    while (!this.closes(CLOSE_LIST, parentIndent)) {
      list.push(this.flow(parentIndent, depth));
      this.endEntry(CLOSE_LIST, parentIndent);
    }
    return list.slice();
  }

  private flowMap(parentIndent: number, depth: number): JsonMap {
    const map: MutableMap = {};
    while (!this.closes(CLOSE_MAP, parentIndent)) {
      const isQuoted = this.text.charCodeAt(this.at) === DOUBLE_QUOTE;
      const key = this.key(FLOW_PLAIN);
      if (isQuoted ? this.text.charCodeAt(this.at) !== COLON : !this.atColon()) throw GIVE_UP;
      this.at++;
      this.skipGap(parentIndent);
      this.addEntry(map, key, this.flow(parentIndent, depth));
      this.endEntry(CLOSE_MAP, parentIndent);
    }
    return map;
  }

  /** Just after an opening bracket or a comma: moves to the next entry, or past the closing bracket. */
  private closes(close: number, parentIndent: number): boolean {
    const found = this.skipGap(parentIndent) === close;
    if (found) this.at++;
    return found;
  }

  /** Just after an entry: moves past its comma. Only the last may lack one. */
  private endEntry(close: number, parentIndent: number): void {
    const next = this.skipGap(parentIndent);
    if (next === COMMA) this.at++;
    else if (next !== close) throw GIVE_UP;
  }

  /** Skips spaces, comments and line breaks between brackets, and gives the next character. */
  private skipGap(parentIndent: number): number {
    if (this.endsLine()) {
      this.seekContent(this.text.indexOf('\n', this.at) + 1);
      if (this.indent <= parentIndent) throw GIVE_UP;
    }
    return this.text.charCodeAt(this.at);
  }

  /** `|` or `>`, with text on its first line. */
  private blockScalar(parentIndent: number): string {
    const { text } = this;
    BLOCK_HEAD.lastIndex = this.at;
    const [head, before, chomping, after] = BLOCK_HEAD.exec(text) ?? [];
    if (head === undefined || (before && after)) throw GIVE_UP;
    let start = this.at + head.length;
    const margin = this.marginOf(start, parentIndent, Number(before) || Number(after));
    const lines: string[] = [];
    for (let end = text.indexOf('\n', start); end >= 0; end = text.indexOf('\n', (start = end + 1))) {
      const spaces = this.spacesAt(start);
      if (spaces < margin && start + spaces < end) break;
      lines.push(text.slice(start + margin, end));
    }
    this.seekContent(start);
    if (this.indent > parentIndent) throw GIVE_UP;
    return blockText(lines, head.startsWith('>'), chomping);
  }

  /** `step` is the digit of the block's head, or 0 if its first line sets the margin. */
  private marginOf(firstLine: number, parentIndent: number, step: number): number {
    const indent = this.spacesAt(firstLine);
    const margin = step > 0 ? parentIndent + step : indent;
    const hasText = indent >= margin && this.text.charCodeAt(firstLine + indent) > SPACE;
    if (margin <= parentIndent || parentIndent === END || !hasText) throw GIVE_UP;
    return margin;
  }
}
