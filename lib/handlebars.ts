// The one importer of handlebars. Templates come from users, so they get no partials, decorators or prototypes,
// only the helpers that the caller names, and a budget.
import type Handlebars from 'handlebars';
import { describeType, isList, isMap, type Json, type JsonMap, own } from './json';
import { lazy } from './lazy';
import { didYouMean } from './text';

// The package's main file also registers file extensions with `require`, for the whole process.
const library = lazy(() => (require('handlebars/dist/cjs/handlebars') as typeof Handlebars).create());

const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 50;
const BLOCKS = ['if', 'unless', 'each', 'with'];
/** Every placeholder becomes a call of this helper. */
const PRINT = '(print)';
const NO_PROTOTYPES = { allowProtoPropertiesByDefault: false, allowProtoMethodsByDefault: false };

export class HandlebarsError extends Error {
  /** `line` is 1-based, within the template. */
  constructor(
    message: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

/** The work that renders may still do. Share one between renders to bound them all together. */
export class RenderBudget {
  /** A step is one placeholder, helper call or turn of a loop. */
  constructor(
    public steps: number,
    public characters: number,
  ) {}

  get isSpent(): boolean {
    return this.steps < 0 || this.characters < 0;
  }
}

export interface HandlebarsHelper {
  readonly arity: number;
  /** An unset argument is undefined. */
  call(...args: (Json | undefined)[]): Json | undefined;
}

type Helpers = Readonly<Record<string, HandlebarsHelper>>;

export interface HandlebarsOptions {
  /** Whether `{{x}}` escapes HTML. `{{{x}}}` never does. */
  readonly escapeHtml: boolean;
  /** Beside the blocks `if`, `unless`, `each` and `with`. */
  readonly helpers?: Helpers;
}

/** Throws HandlebarsError: printing an unset value, a list or a map is one, and so is a spent budget. */
export type HandlebarsTemplate = (data: JsonMap, budget: RenderBudget) => string;

/** `{{default value "fallback"}}`: the fallback stands in for whatever `if` takes as false. */
export const DEFAULT_HELPER: HandlebarsHelper = {
  arity: 2,
  call: (value, fallback) => (isTrue(value) ? value : fallback),
};

export const LOOKUP_HELPER: HandlebarsHelper = {
  arity: 2,
  call: (map, key) => (isMap(map) && typeof key === 'string' ? own(map, key) : undefined),
};

function isTrue(value: Json | undefined): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** Throws HandlebarsError for bad syntax, or for anything that the options do not allow. */
export function compileHandlebars(text: string, options: HandlebarsOptions): HandlebarsTemplate {
  const program = parse(text);
  prepareProgram(program, options.helpers ?? {});
  const names = [PRINT, ...Object.keys(options.helpers ?? {})];
  const template = library().compile(program, {
    noEscape: !options.escapeHtml,
    knownHelpers: Object.fromEntries(names.map((name) => [name, true])),
  });
  return (data, budget) => {
    const allowed = budget.characters;
    const output = template(data, { ...NO_PROTOTYPES, helpers: runtimeHelpers(options, budget) });
    budget.characters = allowed;
    spend(budget, output.length, 1);
    return output;
  };
}

/** The syntax tree, with standalone lines and `~` trimmed, for a caller that runs it itself. Throws HandlebarsError. */
export function parseHandlebars(text: string): hbs.AST.Program {
  // Given a tree, `parse` only trims it.
  return library().parse(parse(text) as unknown as string);
}

function parse(text: string): hbs.AST.Program {
  if (text.length > MOST_CHARACTERS) {
    throw new HandlebarsError(`The template has ${text.length} characters; the limit is ${MOST_CHARACTERS}.`);
  }
  try {
    checkNesting(text);
    return library().parseWithoutProcessing(text);
  } catch (error) {
    if (error instanceof HandlebarsError) throw error;
    const { message, lineNumber } = error as Error & { readonly lineNumber?: number };
    const line = lineNumber ?? Number(/on line (\d+)/.exec(message)?.[1] ?? 1);
    // A parse error has four lines: the place, an excerpt, a pointer into it, and the grammar's tokens.
    const [reason = '', excerpt] = message.split('\n');
    const detail = excerpt === undefined ? `: ${reason}` : ` near "${excerpt}"`;
    throw new HandlebarsError(`The template is not valid Handlebars${detail}.`, line);
  }
}

interface Grammar {
  readonly terminals_: Readonly<Record<number | string, string>>;
  readonly lexer: { readonly yylineno: number; setInput(text: string): void; lex(): number | string };
}

/** The parser copies its stack at each step, so deep nesting takes minutes. Its lexer finds that in one pass. */
function checkNesting(text: string): void {
  const { lexer, terminals_: names } = (library() as unknown as { Parser: Grammar }).Parser;
  // For each open block or parenthesis, the depth outside it: one `{{/if}}` closes a whole `else if` chain.
  const outside: number[] = [];
  let depth = 0;
  lexer.setInput(text);
  for (let token = names[lexer.lex()]; token !== undefined && token !== 'EOF'; token = names[lexer.lex()]) {
    if (/^OPEN_(?:BLOCK|INVERSE|PARTIAL_BLOCK|SEXPR)$/.test(token)) outside.push(depth++);
    else if (token === 'OPEN_INVERSE_CHAIN') depth++;
    else if (token === 'OPEN_ENDBLOCK' || token === 'CLOSE_SEXPR') depth = outside.pop() ?? 0;
    if (depth > MOST_DEPTH) {
      throw new HandlebarsError(
        `The template nests deeper than the limit of ${MOST_DEPTH} levels.`,
        lexer.yylineno + 1,
      );
    }
  }
}

type Call = hbs.AST.MustacheStatement | hbs.AST.BlockStatement | hbs.AST.SubExpression;

function refuse(node: hbs.AST.Node, message: string): never {
  throw new HandlebarsError(message, node.loc.start.line);
}

/** Checks a syntax tree, and routes its placeholders through the print helper. */
function prepareProgram(program: hbs.AST.Program | undefined, helpers: Helpers): void {
  for (const node of program?.body ?? []) {
    if (node.type === 'MustacheStatement') preparePlaceholder(node as hbs.AST.MustacheStatement, helpers);
    else if (node.type === 'BlockStatement') prepareBlock(node as hbs.AST.BlockStatement, helpers);
    else if (node.type !== 'ContentStatement' && node.type !== 'CommentStatement') {
      refuse(node, 'Partials and decorators are not supported; write the text out.');
    }
  }
}

function prepareBlock(block: hbs.AST.BlockStatement, helpers: Helpers): void {
  const name = nameOf(block);
  if (!BLOCKS.includes(name)) refuse(block, `Unknown block "#${name}"; the blocks are ${BLOCKS.join(', ')}.`);
  checkArguments(block, 1, helpers);
  prepareProgram(block.program, helpers);
  prepareProgram(block.inverse, helpers);
}

function preparePlaceholder(placeholder: hbs.AST.MustacheStatement, helpers: Helpers): void {
  const { path, params, hash, loc } = placeholder;
  const isCall = params.length > 0 || hasNamedArguments(placeholder);
  if (isCall) checkCall(placeholder, helpers);
  else if (path.type !== 'PathExpression') refuse(placeholder, 'A placeholder must name a value, not hold a literal.');
  const written = spelling(placeholder);
  Object.assign(placeholder, {
    path: { type: 'PathExpression', data: false, depth: 0, parts: [PRINT], original: PRINT, loc },
    params: [
      isCall ? { type: 'SubExpression', path, params, hash, loc } : path,
      { type: 'StringLiteral', value: written, original: written, loc },
    ],
  });
}

function checkCall(call: Call, helpers: Helpers): void {
  const name = nameOf(call);
  const helper = own(helpers, name);
  if (!helper) refuse(call, `Unknown helper "${name}".${didYouMean(name, Object.keys(helpers))}`);
  checkArguments(call, helper.arity, helpers);
}

function checkArguments(call: Call, arity: number, helpers: Helpers): void {
  if (call.params.length !== arity || hasNamedArguments(call)) {
    refuse(call, `"${nameOf(call)}" takes ${arity === 1 ? 'one value' : `${arity} values`}, without names.`);
  }
  for (const param of call.params) {
    if (param.type === 'SubExpression') checkCall(param as hbs.AST.SubExpression, helpers);
  }
}

function hasNamedArguments(call: { readonly hash?: hbs.AST.Hash }): boolean {
  return call.hash !== undefined;
}

function nameOf(call: Call): string {
  return spelling(call.path);
}

function spelling(node: hbs.AST.Node): string {
  const { path, params, original } = node as Partial<Call> & { readonly original?: unknown };
  return path ? [path, ...(params ?? [])].map(spelling).join(' ') : String(original);
}

/** What Handlebars passes to a helper after its arguments. */
type Invocation = Handlebars.HelperOptions & { readonly loc: hbs.AST.SourceLocation };

function spend(budget: RenderBudget, characters: number, line: number): void {
  budget.steps -= 1;
  budget.characters -= characters;
  if (!budget.isSpent) return;
  const limit = budget.steps < 0 ? 'steps' : 'output';
  throw new HandlebarsError(`The template went past its limit on ${limit}; make its loops or values smaller.`, line);
}

function runtimeHelpers(options: HandlebarsOptions, budget: RenderBudget): Record<string, Handlebars.HelperDelegate> {
  const branch = (wanted: boolean) =>
    function (this: unknown, value: Json | undefined, { fn, inverse, loc }: Invocation): string {
      spend(budget, 0, loc.start.line);
      return isTrue(value) === wanted ? fn(this) : inverse(this);
    };
  const helpers: Record<string, Handlebars.HelperDelegate> = {
    if: branch(true),
    unless: branch(false),
    each: meteredBlock('each', budget),
    with: meteredBlock('with', budget),
    [PRINT]: (value: Json | undefined, written: string, { loc }: Invocation): string => {
      const text = printed(value, written, loc.start.line);
      spend(budget, text.length, loc.start.line);
      return text;
    },
  };
  for (const [name, helper] of Object.entries(options.helpers ?? {})) {
    helpers[name] = (...args: unknown[]) => {
      budget.steps -= 1;
      return helper.call(...(args.slice(0, helper.arity) as (Json | undefined)[]));
    };
  }
  return helpers;
}

/** A built-in block that pays for each turn of its body. */
function meteredBlock(name: string, budget: RenderBudget): Handlebars.HelperDelegate {
  return function (this: unknown, value: Json | undefined, invocation: Invocation): unknown {
    const { line } = invocation.loc.start;
    spend(budget, 0, line);
    const fn: Invocation['fn'] = (context, runtime) => {
      const allowed = budget.characters;
      const output = invocation.fn(context, runtime);
      // What the body printed is part of its output, and is paid for once.
      budget.characters = allowed;
      spend(budget, output.length, line);
      return output;
    };
    return library().helpers[name]?.call(this, value, { ...invocation, fn });
  };
}

function printed(value: Json | undefined, written: string, line: number): string {
  if (value === undefined || value === null) throw new HandlebarsError(`{{${written}}} has no value.`, line);
  if (isList(value) || isMap(value)) {
    throw new HandlebarsError(`{{${written}}} is ${describeType(value)}, which cannot be printed.`, line);
  }
  return String(value);
}
