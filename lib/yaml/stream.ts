import type { Position } from './error';

/** One document of a stream, without its `---` and `...` markers. */
export interface DocumentText {
  readonly text: string;
  /** The line of the stream on which the text starts, from 1. */
  readonly line: number;
  /** Columns that were cut from the left of each line. */
  readonly margin?: number;
}

/** YAML reserves these at the start of a line, even inside a block or a quoted scalar. */
const MARKER = /\n\ufeff?(?:---|\.\.\.)(?=[ \t\n]|$)[ \t]*/g;
const CONTENT = /^[ \t]*[^\s#%]/m;
/** Where a BOM is found when files that were saved on Windows are joined. */
const PREAMBLE = /^(?:[\ufeff \t]*(?:#.*)?\n)*\ufeff*/;
const DIRECTIVE = /^%(?=YAML|TAG)/gm;

/** Cuts a stream with LF line ends into its documents. Those with nothing but comments are left out. */
export function splitStream(stream: string): DocumentText[] {
  const documents: DocumentText[] = [];
  let start = 0;
  let line = 1;
  const cut = (end: number, next: number): void => {
    const text = stream.slice(start, end).replace(PREAMBLE, (preamble) => preamble.replaceAll('\ufeff', ''));
    if (CONTENT.test(text)) documents.push({ text: text.includes('\n%') ? text.replace(DIRECTIVE, '#') : text, line });
    line += countLines(stream, start, next);
    start = next;
  };
  // The added newline lets the first line be a marker too, and makes each index that of the marker in the stream.
  for (const { index, 0: marker } of `\n${stream}`.matchAll(MARKER)) {
    const end = index + marker.length - 1;
    cut(index, stream[end] === '\n' ? end + 1 : end);
  }
  cut(stream.length, start);
  return documents.flatMap(splitJson);
}

export function isJsonObject(text: string): boolean {
  return /^\s*\{\s*"/.test(text);
}

/** kubectl also takes JSON objects one after another, as `jq` prints them. */
function splitJson(document: DocumentText): DocumentText[] {
  if (!isJsonObject(document.text)) return [document];
  let { line } = document;
  return document.text.split(/(?<=\}\n+)(?=\{)/).map((text) => {
    const part = { text, line };
    line += countLines(text, 0, text.length);
    return part;
  });
}

/** A position in a document, as one in its stream. */
export function inStream(document: DocumentText, { line, column }: Position): Position {
  return { line: document.line + line - 1, column: column + (document.margin ?? 0) };
}

export function countLines(text: string, start: number, end: number): number {
  let count = 0;
  for (let at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
