// Checks one case file. test/cases/README.md describes the format.
import { isDeepStrictEqual } from 'node:util';
import { canonicalJson, isMap, showValue } from '../../lib/json';
import { marked, runFunction } from './precast';

const idOf = ({ apiVersion, kind, metadata }) => `${apiVersion} ${kind} ${metadata?.namespace ?? ''}/${metadata?.name}`;
const isWritten = (object) => !object.metadata?.annotations?.['precast.dev/input'];
const fingerprint = (items) => items.filter(isWritten).map(canonicalJson).sort().join('\n');
const refersTo = (wanted, actual) =>
  ['kind', 'name', 'namespace'].every((key) => wanted[key] == null || wanted[key] === actual?.[key]);

/** Maps match as a subset, where null means absent. Lists match element by element. */
function mismatches(wanted, actual, path) {
  if (Array.isArray(wanted) && (actual ?? []).length === wanted.length) {
    return wanted.flatMap((element, index) => mismatches(element, actual[index], `${path}[${index}]`));
  }
  if (isMap(wanted) && (isMap(actual) || (actual == null && Object.keys(wanted).length > 0))) {
    return Object.entries(wanted).flatMap(([key, value]) => mismatches(value, actual?.[key], `${path}.${key}`));
  }
  return wanted === (actual ?? null)
    ? []
    : [`${path}: wanted ${showValue(wanted, 300)}, got ${showValue(actual, 300)}`];
}

function* objectFaults({ objects = [], absent = [], count = {} }, output) {
  for (const wanted of objects) {
    const actual = output.find((object) => idOf(object) === idOf(wanted));
    yield* actual ? mismatches(wanted, actual, idOf(wanted)) : [`missing ${idOf(wanted)}`];
  }
  for (const unwanted of absent) {
    if (output.some(({ kind, metadata }) => refersTo(unwanted, { kind, ...metadata }))) {
      yield `wanted no ${showValue(unwanted)}`;
    }
  }
  for (const [kind, wanted] of Object.entries(count)) {
    const actual = output.filter((object) => object.kind === kind).length;
    if (actual !== wanted) yield `wanted ${wanted} ${kind}, got ${actual}`;
  }
}

function isLike(wanted, { severity, resourceRef, message, field, tags, line }) {
  const actual = { severity, rule: tags.rule, field: field?.path, line };
  const text = `${message} ${field?.path ?? ''}`.toLowerCase();
  return (
    Object.keys(actual).every((key) => wanted[key] === undefined || wanted[key] === actual[key]) &&
    refersTo(wanted, resourceRef) &&
    (wanted.mentions ?? []).every((word) => text.includes(String(word).toLowerCase()))
  );
}

function* resultFaults({ ok, quiet, noOtherErrors, results: expected = [] }, { status, results }) {
  const has = (severity) => results.some((result) => result.severity === severity);
  if (status !== (ok ? 0 : 1) || has('error') === ok) yield `wanted ${ok ? 'success' : 'an error'}, got exit ${status}`;
  if (quiet && has('warning')) yield 'wanted no warning';
  for (const wanted of expected) {
    if (!results.some((result) => isLike(wanted, result))) yield `no result like ${showValue(wanted, 300)}`;
  }
  for (const error of noOtherErrors ? results.filter(({ severity }) => severity === 'error') : []) {
    if (!expected.some((wanted) => isLike(wanted, error))) yield `wanted no other error, got ${error.tags.rule}`;
  }
}

/** The results, each with the text of the line that it points at. Only stderr has the places, in the same order. */
function withLines({ status, results, input, stderr }) {
  const lines = input.split('\n');
  const numbers = stderr.split('\n').map((finding) => /^<stdin>:(\d+)/.exec(finding)?.[1]);
  return { status, results: results.map((result, index) => ({ ...result, line: lines[numbers[index] - 1]?.trim() })) };
}

function* stabilityFaults(name, config, input, first) {
  const again = runFunction(name, { config, items: first.items });
  if (again.status !== 0 || fingerprint(again.items) !== fingerprint(first.items)) {
    yield 'a second run over the output changed it, or failed';
  }
  const reversed = runFunction(name, { config, items: input.toReversed() });
  if (fingerprint(reversed.items) !== fingerprint(first.items)) yield 'the order of the input changed the output';
}

/** A case's objects as one ResourceList holds them. */
export function inputOf({ items, context, base }) {
  return [...(items ?? []), ...marked(context ?? [], 'context'), ...marked(base ?? [], 'base')];
}

/** What is wrong, followed by the results if anything is. */
export function caseFaults(testCase) {
  const [name, config, input] = [testCase.function, testCase.config ?? {}, inputOf(testCase)];
  const first = runFunction(name, { config, items: input });
  const lost = input.filter((each) => !isWritten(each) && !first.items.some((kept) => isDeepStrictEqual(kept, each)));
  const faults = [
    ...resultFaults(testCase.expect, withLines(first)),
    ...objectFaults(testCase.expect, first.items.filter(isWritten)),
    ...lost.map((object) => `read-only ${idOf(object)} was changed or dropped`),
    ...(first.status === 0 ? stabilityFaults(name, config, input, first) : []),
  ];
  return faults.length > 0 ? [...faults, first.stderr] : [];
}
