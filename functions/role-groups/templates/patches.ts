import type { FieldPath } from '../../../lib/field-path';
import { isMap, type Json, type JsonMap, mapAt, stringAt, withoutKeys } from '../../../lib/json';
import { applyJsonPatch, JsonPatchError, pointerSteps } from '../../../lib/json-patch';
import { strategicMerge } from '../../../lib/kubernetes/strategic-merge';
import { podTemplateSchema } from '../../../lib/schema/built-in';
import type { Schema } from '../../../lib/schema/schema';
import { didYouMean } from '../../../lib/text';
import type { Field } from '../spec/field';
import { RULES } from '../spec/rules';
import type { ReportFault, Pass } from './pass';
import { type Mode, PodWalk } from './pod-walk';

const JSON_PATCH = 'jsonPatch';
/** An insertion moves the rest of its list, and one spliced value can make a million of them. */
const STEPS_PER_OPERATION = 200;

interface Patching {
  readonly pass: Pass;
  readonly reportFault: ReportFault;
  readonly mode: Mode;
}

/** The place in a pod template that a JSON pointer names. */
interface Target {
  readonly pointer: string;
  readonly isElement: boolean;
  readonly schema?: Schema;
  readonly fault?: string;
}

interface RenderedOperation {
  readonly operation: Json;
  /** Of the written operation that it comes from. */
  readonly index: number;
}

/** After an earlier fault the patch is still rendered, for its own faults, but not applied. */
export function applyPatch(pod: JsonMap, patch: Field, pass: Pass): JsonMap {
  const reportFault = pass.reporterFor(patch, patch.key === 'patch' ? 'templateRef.patch' : patch.key);
  const mode = pass.options.dialect ? 'template' : 'written';
  const body = new PodWalk(pass, reportFault, true).walk(
    withoutKeys(patch.map, ['vars', JSON_PATCH]),
    podTemplateSchema(),
    mode,
  );
  const patching = { pass, reportFault, mode } as const;
  const operations = patch
    .at(JSON_PATCH)
    .elements.flatMap(({ value = null }, index) =>
      renderedOperations(value, [JSON_PATCH, index], patching).map((operation) => ({ operation, index })),
    );
  if (pass.hasFailed()) return pod;
  const { value, faults } = strategicMerge(pod, mapAt(body));
  for (const { path, message } of faults) reportFault(RULES.patch, path, message);
  return faults.length > 0 || operations.length === 0 ? value : applyOperations(value, operations, patching);
}

/** Usually one. An `add` to a list follows the rules of any element, so its value may be spliced, or be nothing. */
function renderedOperations(written: Json, path: FieldPath, { pass, reportFault, mode }: Patching): Json[] {
  if (!isMap(written)) return [written];
  const operation = mapAt(
    new PodWalk(pass, reportFault, false).walk(withoutKeys(written, ['value']), undefined, mode, path),
  );
  const target = targetOf(operation.path);
  checkPointers(operation, target, path, reportFault);
  const { value } = written;
  if (value === undefined) return [operation];
  const named: ReportFault = (rule, at, message, line) =>
    reportFault(rule, at, `for ${target.pointer}, ${message}`, line);
  const walk = new PodWalk(pass, named, false);
  const valuePath = [...path, 'value'];
  if (value === null && target.isElement) {
    named(RULES.valueType, valuePath, 'the value is null. Quote it if it is meant as text.');
    return [];
  }
  const valueMode = modeOfValue(value, mode, operation.op === 'test' && target.schema?.type === 'quantity');
  if (operation.op !== 'add' || !target.isElement) {
    return [{ ...operation, value: walk.walk(value, target.schema, valueMode, valuePath) }];
  }
  const additions = walk
    .walkElement(value, target.schema, valueMode, valuePath)
    .map((element) => ({ ...operation, value: element }));
  // Each insertion at one index pushes the earlier ones back.
  return target.pointer.endsWith('/-') ? additions : additions.reverse();
}

function checkPointers(
  { op, from }: JsonMap,
  { pointer, schema, fault }: Target,
  path: FieldPath,
  reportFault: ReportFault,
): void {
  if (fault) reportFault(RULES.podField, [...path, 'path'], `${pointer} ${fault}`);
  const origin = op === 'move' || op === 'copy' ? targetOf(from).schema : undefined;
  if (schema && origin && (isStructure(schema) || isStructure(origin)) && !isSameShape(schema, origin)) {
    reportFault(RULES.patch, [...path, 'from'], `what is at "from" does not fit ${pointer}.`);
  }
}

/**
 * A lone scalar takes the type of the field at the operation's path, whether or not it is a template.
 * But a pod may hold a quantity as a number or as a string, so a test of one must be able to say which.
 */
function modeOfValue(value: Json, mode: Mode, testsQuantity: boolean): Mode {
  const isTypedByField = typeof value === 'string' ? mode !== 'template' : typeof value !== 'object' && !testsQuantity;
  return isTypedByField ? 'result' : mode;
}

function isStructure({ type }: Schema): boolean {
  return type === 'object' || type === 'array';
}

function isSameShape(a: Schema | undefined, b: Schema | undefined): boolean {
  return a?.type === b?.type && (a?.type !== 'array' || isSameShape(a.child(0), b?.child(0)));
}

function targetOf(written: Json | undefined): Target {
  const pointer = stringAt(written) ?? '';
  const steps = pointerSteps(written);
  let schema = steps && podTemplateSchema();
  let isElement = false;
  for (const step of steps ?? []) {
    const fields = schema?.fieldNames;
    isElement = schema?.type === 'array';
    schema = schema?.child(isElement ? 0 : step);
    if (!schema && fields?.length) {
      return { pointer, isElement, fault: `has the unknown field "${step}".${didYouMean(step, fields)}` };
    }
  }
  return { pointer, isElement, schema };
}

function applyOperations(
  pod: JsonMap,
  operations: readonly RenderedOperation[],
  { pass, reportFault }: Patching,
): JsonMap {
  const patch = operations.map(({ operation }) => operation);
  try {
    pass.options.budget.spend(STEPS_PER_OPERATION * patch.length);
    return mapAt(applyJsonPatch(pod, patch, (copied) => pass.options.budget.spendOn(copied)));
  } catch (error) {
    if (error instanceof JsonPatchError) {
      reportFault(
        RULES.patch,
        [JSON_PATCH, operations[error.index]?.index ?? 0],
        `${JSON_PATCH} failed. ${error.message}`,
      );
    } else reportFault(RULES.limit, [JSON_PATCH], pass.explain(error)[1]);
    return pod;
  }
}
