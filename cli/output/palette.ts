import type { Terminal } from '../system/terminal';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = keyof typeof CODES;
export type Paint = (style: Style, text: string) => string;

/** Colour is for a person at a terminal who has not turned it down. */
export function paintFor(terminal: Terminal): Paint {
  const { NO_COLOR, TERM } = terminal.env;
  const isPlain = Boolean(NO_COLOR) || TERM === 'dumb' || !terminal.isInteractive('stdout');
  return (style, text) => (isPlain || text === '' ? text : `\x1b[${CODES[style]}m${text}\x1b[0m`);
}
