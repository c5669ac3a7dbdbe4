import { printable } from './finding-lines';
import type { Terminal } from '../system/terminal';

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const WIDTH = 79;

/** Runs work that says what it is doing. On a terminal, once the work is slow, that shows on one line of stderr. */
export function withProgress<T>(terminal: Terminal, work: (onProgress: (doing: string) => void) => T): T {
  const start = Date.now();
  let next = start + QUIET_MS;
  let interactive: boolean | undefined;
  try {
    return work((doing) => {
      const now = Date.now();
      // Files come by the thousand; each function's start is worth showing.
      if (now < (doing.startsWith('reading') ? next : start + QUIET_MS)) return;
      next = now + REDRAW_MS;
      interactive ??= terminal.isInteractive('stderr');
      const line = `precast: ${Math.round((now - start) / 1000)} s, ${printable(doing)}`;
      if (interactive) terminal.stderr(CLEAR_LINE + line.slice(0, WIDTH));
    });
  } finally {
    if (interactive) terminal.stderr(CLEAR_LINE);
  }
}
