import { firstIndexWhere } from '../collections';

export interface Position {
  /** From 1. */
  readonly line: number;
  readonly column: number;
}

/** Text that cannot be read. The message says why, and how to fix it. */
export class YamlError extends Error implements Position {
  readonly line: number;
  readonly column: number;

  /** `discreetMessage` holds nothing of the text, nor of a parser's own words. */
  constructor(
    readonly discreetMessage: string,
    { line, column }: Position,
    message = discreetMessage,
  ) {
    super(message);
    this.line = line;
    this.column = column;
  }
}

/** Makes a function from offsets to positions. Many findings in one large document stay cheap. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    const line = Math.max(
      1,
      firstIndexWhere(starts.length, (index) => (starts[index] ?? 0) > offset),
    );
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}

/** `detailed` may quote the text, and `message` must not. */
export function errorAt(text: string, offset: number, message: string, detailed?: string): YamlError {
  return new YamlError(message, positionsIn(text)(offset), detailed);
}
