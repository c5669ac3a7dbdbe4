// `template: |`: the text is rendered whole, and then read as YAML.
import { type Piece, type Printed, textOfPiece } from '../../../lib/go-template/execute';
import { type Budget, checkLength } from '../../../lib/go-template/limits';
import { atNode, type Expression, TemplateError } from '../../../lib/go-template/syntax';
import { isList, type Json } from '../../../lib/json';
import { lazy } from '../../../lib/lazy';
import { podTemplateSchema } from '../../../lib/schema/built-in';
import type { Position } from '../../../lib/yaml/error';
import { locatorFor } from '../../../lib/yaml/locate';
import { parseYaml, YamlError } from '../../../lib/yaml/read';
import { toYaml } from '../../../lib/yaml/write';
import { RULES } from '../spec/rules';
import { type ReportFault, LONGEST_EXCERPT, type Pass } from './pass';
import { PodWalk } from './pod-walk';

/** A piece as it stands in the rendered text. */
interface Laid {
  readonly piece: Piece;
  readonly text: string;
}

export function renderText(source: string, pass: Pass, reportFault: ReportFault): Json {
  const report = (error: unknown): void => {
    const [rule, message, line] = pass.explain(error);
    reportFault(rule, [], message, line);
  };
  try {
    const pieces = pass.render(source, report);
    return pieces ? read(layOut(pieces, pass.options.budget), pass, reportFault) : null;
  } catch (error) {
    report(error);
    return null;
  }
}

function read(parts: readonly Laid[], pass: Pass, reportFault: ReportFault): Json {
  const text = parts.map((part) => part.text).join('');
  const origins = lazy(() => templateLines(parts));
  const lineOf = (position: Position | undefined): number | undefined => position && origins()[position.line - 1];
  const locate = lazy(() => locatorFor(text));
  pass.options.budget.spend(text.length / 2);
  try {
    const walk = new PodWalk(
      pass,
      (rule, path, message) => reportFault(rule, [], message, lineOf(locate()(path))),
      false,
    );
    return walk.walk(parseYaml(text, { scalarsAsText: true }), podTemplateSchema(), 'result');
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const excerpt = (text.split('\n')[error.line - 1] ?? '').trim().slice(0, LONGEST_EXCERPT);
    reportFault(RULES.template, [], `the rendered text is not YAML at "${excerpt}": ${error.message}`, lineOf(error));
    return null;
  }
}

function layOut(pieces: readonly Piece[], budget: Budget): Laid[] {
  /** The width of the current line while it is all spaces. */
  let margin: number | undefined = 0;
  let length = 0;
  return pieces.map((piece) => {
    const text = piece.kind === 'text' ? piece.text : atNode(piece.action, () => valueText(piece, margin, budget));
    checkLength((length += text.length));
    const lastLine = text.slice(text.lastIndexOf('\n') + 1);
    const before = lastLine.length < text.length ? 0 : margin;
    margin = before === undefined || /[^ ]/.test(lastLine) ? undefined : before + lastLine.length;
    return { piece, text };
  });
}

function valueText(piece: Printed, margin: number | undefined, budget: Budget): string {
  const { value, action } = piece;
  const isSpliced = margin !== undefined && isList(value);
  if (isSpliced) budget.spendOn(value);
  const text = isSpliced ? value.map((item) => toYaml([item])).join('') : textOfPiece(piece);
  if (!/[\n\r]/.test(text) || isIndented(action.value)) return text;
  if (margin === undefined) {
    const advice = 'Put it first on a line of its own, or pipe it through quote';
    throw new TemplateError(`the value has several lines, which would add structure here. ${advice}`);
  }
  const lines = text.split(/\r\n?|\n/);
  checkLength(lines.length * margin);
  return lines.map((line, index) => (index === 0 || line === '' ? line : ' '.repeat(margin) + line)).join('\n');
}

/** The author placed its lines with indent or nindent, as in Helm. */
function isIndented(expression: Expression): boolean {
  if (expression.kind !== 'call') return false;
  return expression.name === 'indent' || expression.name === 'nindent' || expression.args.some(isIndented);
}

/** For each rendered line, the line of the template that began it. */
function templateLines(parts: readonly Laid[]): number[] {
  const lines: number[] = [];
  let current = 0;
  for (const { piece, text } of parts) {
    for (const [index, content] of text.split('\n').entries()) {
      if (index > 0) current++;
      if (content.trim() !== '') lines[current] ??= piece.kind === 'text' ? piece.line + index : piece.action.line;
    }
  }
  return lines;
}
