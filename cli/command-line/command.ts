import { parseArgs } from 'node:util';
import { didYouMean } from '../../lib/text';
import { oneOf, UsageError } from '../system/errors';
import type { Task } from '../system/task';
import type { Terminal } from '../system/terminal';

export interface Option {
  /** What the help calls its value. An option without one is a switch. */
  readonly value?: string;
  readonly repeats?: true;
  readonly help: string;
}

export interface Command {
  readonly name: string;
  /** What follows the name in the help: `PATH...`. */
  readonly operands: string;
  readonly summary: string;
  readonly options: Readonly<Record<string, Option>>;
  /** Returns the exit status. Throws UsageError. */
  run(args: Arguments, terminal: Terminal): Task<number>;
}

export class Arguments {
  readonly operands: string[] = [];
  private readonly given = new Map<string, string[]>();

  constructor(words: readonly string[], options: Command['options']) {
    const types = Object.entries(options).map(
      ([name, { value }]) => [name, { type: value ? 'string' : 'boolean' }] as const,
    );
    const { tokens } = parseArgs({ args: [...words], options: Object.fromEntries(types), strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === 'positional') this.operands.push(token.value);
      else if (token.kind === 'option') this.accept(token, options);
    }
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  value(name: string): string | undefined {
    return this.values(name)[0];
  }

  values(name: string): readonly string[] {
    return this.given.get(name) ?? [];
  }

  /** The value of an option that takes one of a few words. The first is its default. */
  choice<T extends string>(name: string, choices: readonly [T, ...T[]]): T {
    return oneOf(`--${name}`, this.value(name) ?? choices[0], choices);
  }

  private accept(
    token: { name: string; rawName: string; value: string | undefined },
    options: Command['options'],
  ): void {
    const { name, rawName, value } = token;
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option) {
      const known = Object.keys(options).map((each) => `--${each}`);
      throw new UsageError(`Unknown option ${rawName}.${didYouMean(rawName, known)}`);
    }
    if (option.value && (!value || value.startsWith('--'))) throw new UsageError(`${rawName} needs ${option.value}.`);
    if (!option.value && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    if (option.value && !option.repeats && this.has(name)) throw new UsageError(`${rawName} is given twice.`);
    this.given.set(name, [...this.values(name), value ?? '']);
  }
}
