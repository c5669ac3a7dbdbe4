// A template with unquoted placeholders or bare `{{ if }}` lines is not YAML. Adding `|` makes it the text form.
import { parseYaml, YamlError } from '../../../lib/yaml/read';

const GROUP_KIND = /^["']?kind["']?: *["']?RoleBasedGroup(?:Set)?\b/m;
const KEY_LINE = /^((?: *- +| *))(roleTemplates|template):(?=[ \t]*\r?$|[ \t]+#)/;
/** Blank lines, comments and actions say nothing about nesting. */
const UNPLACED = /^\s*(?:$|#|\{\{)/;

export function repairUnquotedTemplates(text: string): string | undefined {
  if (!text.includes('{{') || !GROUP_KIND.test(text)) return undefined;
  const lines = text.split('\n');
  let listEnd = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const [matched = '', lead = '', key] = KEY_LINE.exec(line) ?? [];
    if (key === 'roleTemplates') listEnd = blockEnd(lines, index, lead.length);
    if (key !== 'template' || index >= listEnd) continue;
    const end = blockEnd(lines, index, lead.length);
    const block = lines.slice(index + 1, end);
    if (needsRepair(block.join('\n'))) {
      lines[index] = `${matched} |${line.slice(matched.length)}`;
      for (const [offset, each] of withinMargin(block, lead.length + 1).entries()) lines[index + 1 + offset] = each;
    }
    index = end - 1;
  }
  const repaired = lines.join('\n');
  return repaired === text ? undefined : repaired;
}

function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

/** The index after the last line of the value whose key is at that line and column. */
function blockEnd(lines: readonly string[], start: number, column: number): number {
  let end = start + 1;
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const indent = indentOf(line);
    if (!UNPLACED.test(line) && indent <= column && !(indent === column && line[indent] === '-')) break;
    if (!/^\s*(?:$|#)/.test(line)) end = index + 1;
  }
  return end;
}

function needsRepair(block: string): boolean {
  if (!block.includes('{{')) return false;
  try {
    parseYaml(block);
    return false;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return true;
  }
}

/** A block of text takes its margin from its first line, and ends at a line left of it. */
function withinMargin(block: readonly string[], least: number): string[] {
  const first = block.findIndex((line) => !UNPLACED.test(line));
  const margin = Math.max(least, indentOf(block[first] ?? ''));
  return block.map((line, index) => {
    const isMisplaced = UNPLACED.test(line) && (index < first || indentOf(line) < margin);
    return isMisplaced ? ' '.repeat(margin) + line.slice(indentOf(line)) : line;
  });
}
