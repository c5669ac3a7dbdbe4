import { isList, isMap, type Json, type JsonMap, mapAt, valueAt, withoutKeys } from '../../../lib/json';
import { applyJsonPatch, JsonPatchError, pointerSteps } from '../../../lib/json-patch';
import { strategicMerge } from '../../../lib/kubernetes/strategic-merge';
import { podTemplateSchema } from '../../../lib/schema/built-in';
import type { Schema } from '../../../lib/schema/schema';
import { didYouMean } from '../../../lib/text';
import type { Field } from '../field';
import { RULES } from '../rules';
import type { Complain, Pass } from './pass';
import { type Mode, PodWalk } from './pod-walk';

const JSON_PATCH = 'jsonPatch';
const LIST_ELEMENT = /\/(?:-|\d+)$/;

interface Patching {
  readonly pass: Pass;
  readonly complain: Complain;
  readonly mode: Mode;
}

/** After an earlier fault the patch is still rendered, for its own faults, but not applied. */
export function applyPatch(pod: JsonMap, patch: Field, pass: Pass): JsonMap {
  const complain = pass.complaintsAbout(patch, patch.key === 'patch' ? 'templateRef.patch' : patch.key);
  const mode = pass.options.dialect ? 'template' : 'written';
  const body = new PodWalk(pass, complain, true).walk(
    withoutKeys(patch.map, ['vars', JSON_PATCH]),
    podTemplateSchema(),
    mode,
  );
  const patching = { pass, complain, mode } as const;
  const operations = patch
    .at(JSON_PATCH)
    .elements.map(({ value = null }, index) => renderedOperation(value, index, patching));
  if (pass.hasFailed()) return pod;
  const { value, faults } = strategicMerge(pod, mapAt(body));
  for (const { path, message } of faults) complain(RULES.patch, path, message);
  return faults.length > 0 || operations.length === 0 ? value : applyOperations(value, operations, patching);
}

function renderedOperation(written: Json, index: number, { pass, complain, mode }: Patching): Json {
  if (!isMap(written)) return written;
  const [walk, path] = [new PodWalk(pass, complain, false), [JSON_PATCH, index]];
  const operation = mapAt(walk.walk(withoutKeys(written, ['value']), undefined, mode, path));
  const { schema, unknown } = schemaAt(operation.path);
  const pointer = typeof operation.path === 'string' ? operation.path : '';
  if (unknown) complain(RULES.podField, [...path, 'path'], `${pointer} ${unknown}`);
  const origin = operation.op === 'move' || operation.op === 'copy' ? schemaAt(operation.from).schema : undefined;
  if (schema && origin && (isStructure(schema) || isStructure(origin)) && !isSameShape(schema, origin)) {
    complain(RULES.patch, [...path, 'from'], `what is at "from" does not fit ${pointer}.`);
  }
  if (written.value === undefined) return operation;
  const named: Complain = (rule, at, message, line) => complain(rule, at, `for ${pointer}, ${message}`, line);
  if (written.value === null && LIST_ELEMENT.test(pointer))
    named(RULES.valueType, [...path, 'value'], 'the value is null. Quote it if it is meant as text.');
  const valueWalk = new PodWalk(pass, named, false);
  return {
    ...operation,
    value: valueWalk.walk(written.value, schema, modeOfValue(written.value, mode), [...path, 'value']),
  };
}

/** A lone scalar takes the type of the field at the operation's path, whether or not it is a template. */
function modeOfValue(value: Json, mode: Mode): Mode {
  return typeof value === 'object' || (typeof value === 'string' && mode === 'template') ? mode : 'result';
}

function isStructure({ type }: Schema): boolean {
  return type === 'object' || type === 'array';
}

function isSameShape(a: Schema | undefined, b: Schema | undefined): boolean {
  return a?.type === b?.type && (a?.type !== 'array' || isSameShape(a.child(0), b?.child(0)));
}

function schemaAt(pointer: Json | undefined): { schema?: Schema; unknown?: string } {
  const steps = pointerSteps(pointer);
  let schema = steps && podTemplateSchema();
  for (const step of steps ?? []) {
    const fields = schema?.fieldNames;
    schema = schema?.child(schema.type === 'array' ? 0 : step);
    if (!schema && fields?.length) return { unknown: `has the unknown field "${step}".${didYouMean(step, fields)}` };
  }
  return { schema };
}

function applyOperations(pod: JsonMap, operations: readonly Json[], { pass, complain }: Patching): JsonMap {
  try {
    return mapAt(applyJsonPatch(pod, operations, (copied) => pass.options.budget.spendOn(copied)));
  } catch (error) {
    if (error instanceof JsonPatchError)
      complain(RULES.patch, [JSON_PATCH, error.index], `${JSON_PATCH} failed. ${error.message}`);
    else complain(RULES.limit, [JSON_PATCH], pass.explain(error)[1]);
    return pod;
  }
}

export function hasContainers(pod: Json | undefined): boolean {
  const containers = valueAt(pod, 'spec', 'containers');
  return isList(containers) && containers.length > 0;
}
