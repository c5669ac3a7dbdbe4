// How the line reader moves through a text that ends with a line break.

export const NEWLINE = 10;
export const SPACE = 32;
export const COLON = 58;
const HASH = 35;
const DASH = 45;

/** The `indent` once the text is used up. */
export const END = -1;

/** Made once: building a stack trace costs more than reading a document. */
export const GIVE_UP = new Error('left to the full parser');

export class LineCursor {
  protected at = 0;
  /** The column of the node that starts at `at`. */
  protected indent = 0;

  constructor(protected readonly text: string) {}

  protected take(token: RegExp): string {
    const start = (token.lastIndex = this.at);
    if (!token.test(this.text)) throw GIVE_UP;
    this.at = token.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** Moves on after a value. */
  protected finishLine(): void {
    if (!this.endsLine()) throw GIVE_UP;
    this.seekContent(this.text.charCodeAt(this.at) === NEWLINE ? this.at + 1 : this.text.indexOf('\n', this.at) + 1);
  }

  /** From the start of a line, moves to the next content that is not a comment. */
  protected seekContent(lineStart: number): void {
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
  protected endsLine(): boolean {
    const spaced = this.skipSpaces();
    const next = this.text.charCodeAt(this.at);
    return next === NEWLINE || (next === HASH && spaced);
  }

  private skipSpaces(): boolean {
    const spaces = this.spacesAt(this.at);
    this.at += spaces;
    return spaces > 0;
  }

  protected spacesAt(start: number): number {
    let end = start;
    while (this.text.charCodeAt(end) === SPACE) end++;
    return end - start;
  }

  protected atDash(): boolean {
    return this.atIndicator(DASH);
  }

  protected atColon(): boolean {
    return this.atIndicator(COLON);
  }

  private atIndicator(character: number): boolean {
    if (this.text.charCodeAt(this.at) !== character) return false;
    const next = this.text.charCodeAt(this.at + 1);
    return next === SPACE || next === NEWLINE;
  }
}
