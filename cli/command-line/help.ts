import { PIPELINE } from '../../functions/pipeline';
import type { Command } from './command';

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join('');
}

export function generalHelp(commands: readonly Command[]): string {
  return `precast does the work of Kubernetes controllers and webhooks on the files in git.

Usage: precast COMMAND [OPTION...]

Commands:
${table(commands.map(({ name, operands, summary }) => [`${name} ${operands}`, summary]))}
Functions:
${table(PIPELINE.map(({ name, summary }) => [name, summary]))}
Run "precast COMMAND --help" for a command's options, and "precast --version" for the version.
Exits with 0 on success, 1 if the input has errors, and 2 for a wrong command line.
`;
}

export function commandHelp({ name, operands, summary, options }: Command): string {
  const rows = Object.entries(options).map(([option, { value = '', help }]) => [`--${option} ${value}`, help] as const);
  const usage = `Usage: precast ${name} ${operands}`.trimEnd();
  return `${usage}\n\n${summary}\n${rows.length > 0 ? `\nOptions:\n${table(rows)}` : ''}`;
}
