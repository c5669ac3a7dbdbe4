// Handlebars as a second syntax for the same interpreter, so that both dialects have one set of rules and limits.
import { HandlebarsError, parseHandlebars } from '../handlebars';
import { checkCall } from './functions';
import { checkDepth } from './limits';
import { Scope } from './pipeline';
import { atLine, type Block, type Expression, type Node, ROOT_SLOT, type Template, TemplateError } from './syntax';

interface BlockContext {
  readonly scope: Scope;
  /** The slots of `this`, `..`, `../..` and so on. */
  readonly contexts: readonly number[];
  /** The slots of the names given by `as |a b|`. */
  readonly parameters: ReadonlyMap<string, number>;
  /** The slot of the innermost loop's `@index`, `@key`, `@first` and `@last`. */
  readonly position?: number;
  readonly depth: number;
}

type Call = hbs.AST.MustacheStatement | hbs.AST.SubExpression;

const LOOP_DATA = ['index', 'key', 'first', 'last'];

/** Throws TemplateError. */
export function parseHandlebarsTemplate(source: string): Template {
  try {
    const place = { scope: new Scope(), contexts: [ROOT_SLOT], parameters: new Map<string, number>(), depth: 0 };
    return { body: nodesOf(parseHandlebars(source), place), definitions: new Map() };
  } catch (error) {
    throw error instanceof HandlebarsError ? new TemplateError(error.message, error.line) : error;
  }
}

function nodesOf(program: hbs.AST.Program | undefined, place: BlockContext): Node[] {
  checkDepth(place.depth);
  return (program?.body ?? []).flatMap((node) => atLine(node.loc.start.line, () => statement(node, place)));
}

function statement(node: hbs.AST.Statement, place: BlockContext): Node[] {
  const { line } = node.loc.start;
  switch (node.type) {
    case 'CommentStatement':
      return [];
    case 'ContentStatement': {
      const { value: text, original } = node as unknown as { value: string; original: string };
      const trimmedLines = original.slice(0, original.indexOf(text)).split('\n').length - 1;
      return text === '' ? [] : [{ kind: 'text', line: line + trimmedLines, text }];
    }
    case 'MustacheStatement': {
      const { path, params } = node as Call;
      const value = params.length > 0 || hasHash(node) ? call(node as Call, place) : expression(path, place);
      return [{ kind: 'print', line, value, source: `{{${[path, ...params].map(nameOf).join(' ')}}}` }];
    }
    case 'BlockStatement':
      return [block(node as hbs.AST.BlockStatement, place)];
    default:
      throw new TemplateError('partials and decorators are not supported');
  }
}

function block(node: hbs.AST.BlockStatement, outer: BlockContext): Block {
  const name = nameOf(node.path);
  const [parameter, extra] = node.params;
  if (!['if', 'unless', 'each', 'with'].includes(name)) {
    throw new TemplateError(`unknown block "#${name}"; the blocks are if, unless, each and with`);
  }
  if (!parameter || extra || hasHash(node)) throw new TemplateError(`#${name} takes one value`);
  const place = { ...outer, depth: outer.depth + 1 };
  const shared = { line: node.loc.start.line, value: expression(parameter, place) };
  const otherwise = nodesOf(node.inverse, place);
  if (name === 'if') return { ...shared, kind: 'if', body: nodesOf(node.program, place), otherwise };
  if (name === 'unless') return { ...shared, kind: 'if', body: otherwise, otherwise: nodesOf(node.program, place) };

  const element = place.scope.declare('this');
  const key = place.scope.declare('key');
  const position = place.scope.declare('@');
  const names = (node.program as Partial<hbs.AST.Program> | undefined)?.blockParams ?? [];
  const parameters = new Map([
    ...place.parameters,
    ...names.slice(0, 2).map((each, i) => [each, i ? key : element] as const),
  ]);
  const inner = { ...place, parameters, contexts: [element, ...place.contexts] };
  if (name === 'with') {
    const value = { kind: 'assign', slot: element, value: shared.value } as const;
    return { ...shared, kind: 'with', value, body: nodesOf(node.program, inner), otherwise };
  }
  const body = nodesOf(node.program, { ...inner, position });
  return { ...shared, kind: 'range', body, otherwise, slots: { element, key, position } };
}

function expression(node: hbs.AST.Expression, place: BlockContext): Expression {
  if (node.type === 'SubExpression') return call(node as Call, place);
  if (node.type !== 'PathExpression') return { kind: 'literal', value: (node as { value?: string }).value ?? null };
  const { data, depth, parts, original } = node as hbs.AST.PathExpression;
  const [first = '', ...rest] = parts;
  const parameter = data || /^(?:\.|this\b)/.test(original) ? undefined : place.parameters.get(first);
  if (parameter !== undefined) return fields(parameter, rest);
  if (data && first === 'root') return fields(ROOT_SLOT, rest);
  const loopSlot = depth === 0 && LOOP_DATA.includes(first) ? place.position : undefined;
  const slot = data ? loopSlot : place.contexts[depth];
  if (slot === undefined) throw new TemplateError(`${original} has no meaning here`);
  return fields(slot, parts);
}

function fields(slot: number, names: readonly string[]): Expression {
  checkDepth(names.length);
  return { kind: 'fields', of: { kind: 'variable', slot }, names };
}

function call(node: Call, place: BlockContext): Expression {
  checkDepth(place.depth);
  const written = nameOf(node.path);
  const name = written === 'lookup' ? 'index' : written;
  checkCall(name, node.params.length);
  if (hasHash(node)) throw new TemplateError(`${written} takes no named arguments`);
  const args = node.params.map((parameter) => expression(parameter, { ...place, depth: place.depth + 1 }));
  // Handlebars has no pipes, so its `default` takes the value first.
  return { kind: 'call', name, args: name === 'default' ? args.reverse() : args };
}

function hasHash(node: hbs.AST.Node): boolean {
  return (node as { hash?: hbs.AST.Hash }).hash !== undefined;
}

function nameOf(node: hbs.AST.Node): string {
  return node.type === 'SubExpression' ? '(...)' : String((node as { original?: string }).original);
}
