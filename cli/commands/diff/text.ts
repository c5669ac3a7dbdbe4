import { listInWords } from '../../../lib/text';
import { fieldLines, MARKS } from '../../output/changes/field-lines';
import { printable } from '../../output/finding-lines';
import type { Paint } from '../../system/terminal';
import type { Comparison } from './comparison';
import { actionOf, type Group, groupsOf, hazardSummaries, summaryOf } from './groups';

const STYLES = { '+': 'green', '-': 'red', '~': 'yellow', ' ': 'dim' } as const;
const MOST_NAMED = 5;

export function diffText(comparison: Comparison, paint: Paint, showsAll: boolean): string {
  const blocks = groupsOf(comparison).map((group) => groupLines(group, paint, showsAll));
  const hazards = hazardSummaries(comparison).map((text) => paint('red', `! ${text}.`));
  const summary = [paint('bold', `${summaryOf(comparison)}.`), ...hazards];
  // One-line groups stay together, as a list.
  const spaced = [...blocks, summary].map((lines, index, all) => {
    const isApart = index > 0 && (lines === summary || lines.length > 1 || (all[index - 1]?.length ?? 0) > 1);
    return `${isApart ? '\n' : ''}${lines.join('\n')}\n`;
  });
  return spaced.join('');
}

function groupLines(group: Group, paint: Paint, showsAll: boolean): string[] {
  const { action, cause, subject, names, fields, hazards } = group;
  const mark = MARKS[action];
  const members = printable(listInWords(names, 'and', showsAll ? Infinity : MOST_NAMED));
  const details = [
    ...(names.length > 1 ? [paint('dim', members)] : []),
    ...fields
      .flatMap((field) => fieldLines(field, showsAll))
      .map((line) => paint(STYLES[line.mark], `${line.mark} ${line.text}`)),
    ...hazards.map(({ message }) => paint('red', `! ${printable(message)}`)),
  ];
  const title = `${printable(cause)}: ${paint('bold', printable(subject))} ${actionOf(group)}`;
  return [`${paint(STYLES[mark], mark)} ${title}`, ...details.map((line) => `    ${line}`)];
}
