import { PIPELINE } from '../functions/pipeline';
import { findingOf } from '../lib/engine/finding';
import { ENGINE_RULES } from '../lib/engine/rules';
import { version } from '../package.json';
import { Arguments, type Command } from './command-line/command';
import { findingLines } from './output/finding-lines';
import { crashMessage, errorCode, EXIT, oneOf, UsageError } from './system/errors';
import type { Task } from './system/task';
import type { Terminal } from './system/terminal';

/** A run sets up only its own command. */
const COMMANDS = {
  render: () => (require('./commands/render') as typeof import('./commands/render')).render,
  check: () => (require('./commands/check') as typeof import('./commands/check')).check,
  diff: () => (require('./commands/diff') as typeof import('./commands/diff')).diff,
  explain: () => (require('./commands/explain') as typeof import('./commands/explain')).explain,
  report: () => (require('./commands/report') as typeof import('./commands/report')).report,
  apps: () => (require('./commands/apps') as typeof import('./commands/apps')).apps,
  init: () => (require('./commands/init') as typeof import('./commands/init')).init,
  fn: () => (require('./commands/fn') as typeof import('./commands/fn')).fn,
  argocd: () => (require('./commands/argocd') as typeof import('./commands/argocd')).argocd,
} satisfies Record<string, () => Command>;
const NAMES = Object.keys(COMMANDS) as (keyof typeof COMMANDS)[];
const HELP = ['--help', '-h'];

/** Runs a command line, and returns the exit status. */
export function* dispatch(words: readonly string[], terminal: Terminal): Task<number> {
  try {
    return yield* runCommand(words, terminal);
  } catch (error) {
    if (error instanceof UsageError) {
      const known = NAMES.some((name) => name === words[0]);
      terminal.stderr(`precast: ${error.message}\nSee "precast ${known ? `${words[0] ?? ''} ` : ''}--help".\n`);
      return EXIT.usage;
    }
    // The reader went away, as `head` does. There is no one left to tell.
    if (errorCode(error) === 'EPIPE') return EXIT.errors;
    terminal.stderr(findingLines([findingOf(ENGINE_RULES.internal, crashMessage(error, terminal.env))]));
    return EXIT.errors;
  }
}

function* runCommand([first, ...rest]: readonly string[], terminal: Terminal): Task<number> {
  const print = (text: string): number => {
    terminal.stdout(text);
    return EXIT.fine;
  };
  if (first === undefined && !terminal.isInteractive('stdin')) {
    const fn = COMMANDS.fn();
    return yield* fn.run(new Arguments([], fn.options), terminal);
  }
  if (first === undefined) {
    terminal.stderr(generalHelp());
    return EXIT.usage;
  }
  if (HELP.includes(first) || (first === 'help' && rest.length === 0)) return print(generalHelp());
  if (first === '--version') return print(`${version}\n`);
  const command = COMMANDS[oneOf('The command', first === 'help' ? (rest[0] ?? '') : first, NAMES)]();
  if (first === 'help' || rest.some((word) => HELP.includes(word))) return print(commandHelp(command));
  return yield* command.run(new Arguments(rest, command.options), terminal);
}

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join('');
}

function generalHelp(): string {
  const commands = NAMES.map((name) => COMMANDS[name]());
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

function commandHelp({ name, operands, summary, options }: Command): string {
  const rows = Object.entries(options).map(([option, { value = '', help }]) => [`--${option} ${value}`, help] as const);
  const usage = `Usage: precast ${name} ${operands}`.trimEnd();
  return `${usage}\n\n${summary}\n${rows.length > 0 ? `\nOptions:\n${table(rows)}` : ''}`;
}
