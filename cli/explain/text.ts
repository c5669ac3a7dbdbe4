import { printable } from '../output/finding-lines';
import type { Paint } from '../output/palette';
import type { Chapter } from './story';

/** Places line up in a column, but one long sentence does not push them all off the screen. */
const WIDEST_COLUMN = 100;

export function storyText(chapters: readonly Chapter[], paint: Paint): string {
  return chapters.map((chapter) => chapterText(chapter, paint)).join('\n');
}

function chapterText({ title, lines }: Chapter, paint: Paint): string {
  const rows = lines.map(({ text, place = '', depth = 0 }) => ({
    left: '  '.repeat(depth + 1) + printable(text),
    place,
  }));
  const column = rows.reduce(
    (most, { left, place }) => (place && left.length <= WIDEST_COLUMN ? Math.max(most, left.length) : most),
    0,
  );
  const body = rows.map(({ left, place }) =>
    place ? `${left.padEnd(column)}  ${paint('cyan', printable(place))}\n` : `${left}\n`,
  );
  return `${paint('bold', printable(title))}\n${body.join('')}`;
}
