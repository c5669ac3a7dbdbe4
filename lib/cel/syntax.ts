import { lazy } from '../lazy';
import type { ParsedNode } from './parser';
import { fail } from './runtime/fault';
import { type CelValue, checkedInt, Uint } from './runtime/values';

const parser = lazy(() => require('./parser') as typeof import('./parser'));

/** Operators are calls too, under names such as `_+_`. A macro is still the call that was written. */
export type Node =
  | { readonly kind: 'constant'; readonly value: CelValue }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'select'; readonly operand: Node; readonly field: string }
  | { readonly kind: 'list'; readonly elements: readonly Element[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [key: Element, value: Node])[] }
  | Call;

export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly target?: Node;
  readonly args: readonly Node[];
}

export interface Element {
  readonly node: Node;
  /** Written with a leading `?`. */
  readonly optional: boolean;
}

/** As in cel-go. */
const MOST_CHARACTERS = 100_000;
const MOST_DEPTH = 100;

// The parser lacks optional syntax and quoted fields, and expands macros into loops that take quadratic time.
// So the text is given marked names that it passes through, and the marks are read back from the tree.
const OPTIONAL = '__cel_optional_';
const QUOTED = '__cel_quoted_';
const UNEXPANDED = '__cel_macro_';

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

const RAW_STRING = /(?<!\w)(?:[bB]?[rR]|[rR][bB])(?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')/;
const LONG_STRING = /"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''/;
const SHORT_STRING = /"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'/;
const COMMENT = /\/\/.*/;
const QUOTED_FIELD = /\.\s*\??\s*`[\w./ -]+`/;
const OPTIONAL_MARK = /[.[{,]\s*\?\s*/;
const DOT_BEFORE_MACRO = /\.\s*(?=(?:all|exists|exists_one|existsOne|map|filter)\s*\()/;
const BRACKET = /[()[\]{}]/;

const STRING = anyOf(RAW_STRING, LONG_STRING, SHORT_STRING);
const STRING_OR_COMMENT = anyOf(STRING, COMMENT);
const STRING_OR_SYNTAX = anyOf(STRING, QUOTED_FIELD, OPTIONAL_MARK, DOT_BEFORE_MACRO, BRACKET);
/** `schema.spec.name`: the commonest expression, which need not load the parser. */
const PLAIN_SELECTION = /^(?!(?:true|false|null|in)\b)[a-zA-Z]\w*(?:\.(?!(?:true|false|null|in)\b)[a-zA-Z]\w*)+$/;

export function parseExpression(source: string): Node {
  if (source.length > MOST_CHARACTERS) fail(`it is longer than the limit of ${MOST_CHARACTERS} characters`);
  const text = source.trim();
  if (!PLAIN_SELECTION.test(text)) return convert(parser().parseStandardSyntax(withMarks(text)));
  const [name = '', ...fields] = text.split('.');
  return fields.reduce<Node>((operand, field) => ({ kind: 'select', operand, field }), { kind: 'name', name });
}

function withMarks(source: string): string {
  let depth = 0;
  const bare = source.replace(STRING_OR_COMMENT, (token) => (token.startsWith('//') ? '' : token));
  return bare.replace(STRING_OR_SYNTAX, (token) => {
    const first = token.charAt(0);
    if ('([{'.includes(first)) depth++;
    if (')]}'.includes(first)) depth--;
    if (depth > MOST_DEPTH) fail(`it is nested deeper than the limit of ${MOST_DEPTH} levels`);
    if (first === '.') return markedField(token);
    // A conditional has the lowest precedence, so this prefix needs no closing.
    return '[{,'.includes(first) && token.length > 1 ? `${first}${OPTIONAL} ? 0 : ` : token;
  });
}

function markedField(token: string): string {
  const quoted = token.split('`')[1];
  const mark = token.includes('?') ? OPTIONAL : '';
  return quoted === undefined ? `.${mark || UNEXPANDED}` : `.${mark}${QUOTED}${Buffer.from(quoted).toString('hex')}`;
}

function convert(parsed: ParsedNode | undefined): Node {
  const { case: kind, value } = parsed?.exprKind ?? { case: undefined };
  switch (kind) {
    case 'constExpr':
      return { kind: 'constant', value: constant(value.constantKind) };
    case 'identExpr':
      if (value.name === OPTIONAL) fail('syntax error: a leading "?" belongs in a list, a map or an index');
      return { kind: 'name', name: value.name.replace(/^\./, '') };
    case 'selectExpr':
      return selection(convert(value.operand), value.field, value.testOnly);
    case 'listExpr':
      return { kind: 'list', elements: value.elements.map(element) };
    case 'callExpr':
      return call(value.function.replace(UNEXPANDED, ''), value.target, value.args);
    case 'structExpr':
      if (value.messageName !== '') fail(`unknown type ${value.messageName}; write a map, with its keys in quotes`);
      return {
        kind: 'map',
        entries: value.entries.map(({ keyKind, value: entry }) => [
          element(keyKind.case === 'mapKey' ? keyKind.value : undefined),
          convert(entry),
        ]),
      };
    default:
      return fail('syntax error');
  }
}

type ParsedConstant = Extract<ParsedNode['exprKind'], { case: 'constExpr' }>['value']['constantKind'];

function constant(parsed: ParsedConstant): CelValue {
  switch (parsed.case) {
    case 'int64Value':
      return checkedInt(parsed.value);
    case 'uint64Value':
      return new Uint(parsed.value);
    case 'stringValue':
    case 'boolValue':
    case 'doubleValue':
    case 'bytesValue':
      return parsed.value;
    default:
      return null;
  }
}

function selection(operand: Node, marked: string, isTest: boolean): Node {
  const name = marked.replace(OPTIONAL, '');
  const field = name.startsWith(QUOTED) ? Buffer.from(name.slice(QUOTED.length), 'hex').toString() : name;
  if (!isTest && name === marked) return { kind: 'select', operand, field };
  return { kind: 'call', name: isTest ? '@has' : '_[?_]', args: [operand, { kind: 'constant', value: field }] };
}

function call(name: string, target: ParsedNode | undefined, args: readonly ParsedNode[]): Node {
  if (name.startsWith(OPTIONAL)) fail('syntax error: ".?" selects a field, and cannot call a function');
  if (name !== '_[_]') return { kind: 'call', name, target: target && convert(target), args: args.map(convert) };
  const { node, optional } = element(args[1]);
  return { kind: 'call', name: optional ? '_[?_]' : name, args: [convert(args[0]), node] };
}

function element(parsed: ParsedNode | undefined): Element {
  const kind = parsed?.exprKind;
  const [condition, , marked] = kind?.case === 'callExpr' && kind.value.function === '_?_:_' ? kind.value.args : [];
  const optional = condition?.exprKind.case === 'identExpr' && condition.exprKind.value.name === OPTIONAL;
  return { node: convert(optional ? marked : parsed), optional };
}

/** `a.b.c`, if the node is nothing more. */
export function dottedName(node: Node): string | undefined {
  if (node.kind === 'name') return node.name;
  if (node.kind !== 'select') return undefined;
  const prefix = dottedName(node.operand);
  return prefix === undefined ? undefined : `${prefix}.${node.field}`;
}
