import { asLines, printable } from '../output/finding-lines';
import type { Paint } from '../output/palette';
import type { Chapter } from './story';

/** Places line up in a column. After a longer sentence, the place goes on a line of its own. */
const WIDEST_COLUMN = 80;

export function storyText(chapters: readonly Chapter[], paint: Paint): string {
  return chapters.map((chapter) => chapterText(chapter, paint)).join('\n');
}

function chapterText({ title, lines }: Chapter, paint: Paint): string {
  const rows = lines.map(({ text, place = '', depth = 0 }) => ({
    left: '  '.repeat(depth + 1) + printable(text),
    right: paint('cyan', printable(place)),
  }));
  const column = rows
    .filter(({ left, right }) => right !== '' && left.length <= WIDEST_COLUMN)
    .reduce((most, { left }) => Math.max(most, left.length), 2);
  const body = rows.flatMap(({ left, right }) => {
    if (right === '') return [left];
    return left.length > column ? [left, `${' '.repeat(column)}  ${right}`] : [`${left.padEnd(column)}  ${right}`];
  });
  return asLines([paint('bold', printable(title)), ...body]);
}
