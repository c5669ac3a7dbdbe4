import type { Budget, Variables } from '../../../lib/cel';
import type { FieldPath } from '../../../lib/field-path';
import { isMap, type Json, type JsonMap, mapAt, showValue, valueAt } from '../../../lib/json';
import type { GroupKind } from '../../../lib/kubernetes/object';
import { parseSelector, type Selector, selectorFaults } from '../../../lib/kubernetes/selector';
import { type Compilation, Failure, forbidOmit } from './expression';
import { RULES } from './rules';
import { compileTemplate } from './template';

/** What an externalRef asks for, once its expressions are evaluated. What is not given is empty. */
export interface Query {
  readonly name: string;
  readonly namespace: string;
  readonly selector: Selector;
  readonly namespaceSelector: Selector;
}

export interface ExternalRef {
  readonly kind: GroupKind;
  /** It gives a list, not the one object that it names. */
  readonly isWatch: boolean;
  /** Throws a Failure. */
  readonly query: (variables: Variables, budget: Budget) => Query;
}

type Reader<T> = (variables: Variables, budget: Budget) => T;

const LIST = /(?<=.)List$/;

export function compileExternalRef(
  written: JsonMap,
  kind: GroupKind,
  path: FieldPath,
  compilation: Compilation,
): ExternalRef | undefined {
  const fault = syntaxFault(written, kind);
  if (fault) {
    compilation.report(RULES.definition, [...path, fault.field], fault.message);
    return undefined;
  }
  // kro's releases put everything under metadata. KREP-003 has none, and names the kind's List.
  const isShipped = isMap(written.metadata);
  const part = (...steps: string[]): Part => ({ value: valueAt(written, ...steps), path: [...path, ...steps] });
  const name = compileText(part('metadata', 'name'), compilation);
  const namespace = compileText(part('metadata', 'namespace'), compilation);
  const selector = compileSelector(isShipped ? part('metadata', 'selector') : part('selector'), compilation);
  const namespaceSelector = compileSelector(part('namespaceSelector'), compilation);
  return {
    kind: isShipped ? kind : { ...kind, kind: kind.kind.replace(LIST, '') },
    isWatch: valueAt(written, 'metadata', 'name') === undefined,
    query: (...scope) => ({
      name: name(...scope),
      namespace: namespace(...scope),
      selector: selector(...scope),
      namespaceSelector: namespaceSelector(...scope),
    }),
  };
}

function syntaxFault(written: JsonMap, { kind }: GroupKind): { field: string; message: string } | undefined {
  if (!isMap(written.metadata)) {
    const message = `Without metadata, the kind must end in List. Write kind: ${kind}List to watch, or add metadata.name to read one object.`;
    return LIST.test(kind) ? undefined : { field: 'kind', message };
  }
  const field = ['selector', 'namespaceSelector'].find((key) => written[key] !== undefined);
  if (field) {
    return {
      field,
      message: `An externalRef with metadata cannot have ${field} beside it. Use metadata.selector, or a List kind with no metadata.`,
    };
  }
  const { name, selector } = mapAt(written.metadata);
  if ((name === undefined) !== (selector === undefined)) return undefined;
  return { field: 'metadata', message: 'externalRef.metadata must have exactly one of name and selector.' };
}

interface Part {
  readonly value: Json | undefined;
  readonly path: FieldPath;
}

function compileText({ value, path }: Part, compilation: Compilation): Reader<string> {
  if (value === undefined) return () => '';
  const before = compilation.expressions.length;
  const isName = path.at(-1) === 'name';
  const { render } = compileTemplate(value, path, compilation);
  const expressions = compilation.expressions.slice(before);
  if (isName) for (const expression of expressions) forbidOmit(expression, 'metadata.name', compilation.report);
  return (variables, budget) => {
    const text = render(variables, budget) ?? '';
    if (typeof text === 'string' && (text !== '' || !isName)) return text;
    throw new Failure(
      RULES.evaluation,
      { path },
      `${showValue(value, 200)} gives ${showValue(text)}, which is not a ${isName ? 'name' : 'namespace'}.`,
    );
  };
}

function compileSelector({ value, path }: Part, compilation: Compilation): Reader<Selector> {
  if (value === undefined) return () => [];
  const before = compilation.expressions.length;
  const { render } = compileTemplate(value, path, compilation);
  const computed = compilation.expressions.slice(before).map((expression) => expression.path.slice(path.length));
  // What an expression fills in is checked once it has a value.
  const isComputed = (at: FieldPath): boolean =>
    computed.some((steps) => steps.slice(0, 2).every((step, i) => step === at[i]));
  for (const fault of selectorFaults(value)) {
    if (!isComputed(fault.path)) compilation.report(RULES.definition, [...path, ...fault.path], fault.message);
  }
  return (variables, budget) => {
    const rendered = render(variables, budget);
    const selector = rendered === undefined ? {} : rendered;
    const [fault] = selectorFaults(selector);
    if (!fault) return parseSelector(selector);
    throw new Failure(
      RULES.evaluation,
      { path: [...path, ...fault.path] },
      `The selector ${showValue(value, 300)} is wrong once evaluated. ${fault.message}`,
    );
  };
}
