import { attempt, type Budget, Optional, toJson, type Variables } from '../../../lib/cel';
import { typeName } from '../../../lib/cel/runtime/values';
import type { FieldPath } from '../../../lib/field-path';
import { entriesOf, isEqual, isList, isMap, type Json, setOwn } from '../../../lib/json';
import { noteRecurring } from '../../../lib/recurring';
import {
  type Compilation,
  compilePieces,
  evaluate,
  type Expression,
  forbidOmit,
  isBlank,
  orFail,
  UnknownValue,
  wrongResult,
} from './expression';

export interface TemplateVariables extends Variables {
  /** What the object's owner references see instead. */
  readonly forOwners?: TemplateVariables;
  /** Gives the text that stands for what only the cluster has. Without this, that is thrown. */
  readonly standIn?: (unknown: UnknownValue) => string;
}

/** Undefined is `omit()`. It throws a Failure, or a CelFault when the budget runs out. */
export type Render<T = Json | undefined> = (variables: TemplateVariables, budget: Budget) => T;

export interface Template {
  readonly render: Render;
  /** The size of its literal parts, in the budget's cells. */
  readonly cells: number;
}

const LITERAL_CHARACTERS_PER_CELL = 32;
/** The length of the path `spec.resources[0].template`. */
const OBJECT_DEPTH = 4;

/** Parts that hold no expression are shared by everything rendered. */
export function compileTemplate(value: Json, path: FieldPath, compilation: Compilation): Template {
  const before = compilation.expressions.length;
  const template = compileValue(value, path, compilation);
  if (compilation.expressions.length === before) {
    noteRecurring(value);
    return { ...template, render: () => value };
  }
  if (!isEqual(path.slice(OBJECT_DEPTH), ['metadata', 'ownerReferences'])) return template;
  return { ...template, render: (variables, budget) => template.render(variables.forOwners ?? variables, budget) };
}

function compileValue(value: Json, path: FieldPath, compilation: Compilation): Template {
  if (isList(value)) {
    const parts = value.map((element, index) => compileTemplate(element, [...path, index], compilation));
    return {
      cells: parts.reduce((sum, { cells }) => sum + cells, 1),
      render: (variables, budget) =>
        parts.map(({ render }) => render(variables, budget)).filter((element) => element !== undefined),
    };
  }
  if (isMap(value)) {
    const parts = entriesOf(value).map(([key, child]) => ({
      key,
      ...compileTemplate(child, [...path, key], compilation),
    }));
    return {
      cells: parts.reduce((sum, { key, cells }) => sum + cells + key.length / LITERAL_CHARACTERS_PER_CELL, 1),
      render: renderMap(parts),
    };
  }
  if (typeof value !== 'string') return { cells: 1, render: () => value };
  const render = value.includes('${') ? renderText(compilePieces(value, path, compilation), compilation) : () => value;
  return { cells: 1 + value.length / LITERAL_CHARACTERS_PER_CELL, render };
}

function renderMap(parts: readonly { readonly key: string; readonly render: Render }[]): Render {
  return (variables, budget) => {
    const map: Record<string, Json> = {};
    for (const { key, render } of parts) {
      const value = render(variables, budget);
      if (value !== undefined) setOwn(map, key, value);
    }
    return map;
  };
}

function renderText(pieces: readonly (string | Expression)[], { report }: Compilation): Render {
  const [only, ...others] = pieces.filter((piece) => !isBlank(piece));
  if (typeof only === 'object' && others.length === 0) return orStandIn(renderWhole(only, pieces));
  for (const piece of pieces) if (typeof piece !== 'string') forbidOmit(piece, 'joined text', report);
  const parts = pieces.map((piece) => (typeof piece === 'string' ? () => piece : orStandIn(renderPiece(piece))));
  return (variables, budget) => {
    let text = '';
    for (const render of parts) text += render(variables, budget);
    return text;
  };
}

function orStandIn<T>(render: Render<T>): Render<T | string> {
  return (variables, budget) => {
    try {
      return render(variables, budget);
    } catch (error) {
      if (error instanceof UnknownValue && variables.standIn) return variables.standIn(error);
      throw error;
    }
  };
}

/** One expression, perhaps with the white space of a `|` block around it, which only a string keeps. */
function renderWhole(expression: Expression, pieces: readonly (string | Expression)[]): Render {
  return (variables, budget) => {
    const { cells } = budget;
    const value = evaluate(expression, variables, budget);
    // Only the result outlives the evaluation, and toJson charges for that.
    budget.cells = cells;
    const written = orFail(
      expression,
      attempt(() => toJson(value, budget)),
    );
    const text = value instanceof Optional ? value.value : value;
    if (pieces.length === 1 || typeof text !== 'string') return written;
    return pieces.map((piece) => (typeof piece === 'string' ? piece : text)).join('');
  };
}

function renderPiece(expression: Expression): Render<string> {
  return (variables, budget) => {
    const { cells } = budget;
    const value = evaluate(expression, variables, budget);
    if (typeof value !== 'string') {
      const fix = value instanceof Optional ? 'add .orValue("")' : 'wrap it in string()';
      throw wrongResult(expression, typeName(value), `only a string can be joined to other text; ${fix}`);
    }
    budget.cells = cells;
    budget.allocateText(value.length);
    return value;
  };
}
