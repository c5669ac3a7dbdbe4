import type { FieldPath } from '../field-path';
import {
  copyOf,
  entriesOf,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  own,
  showValue,
  stringAt,
} from '../json';
import { onceIfRecurring } from '../recurring';
import { didYouMean } from '../text';
import { labelValueFault, qualifiedNameFault } from './names';
import { labelsOf } from './object';

export const NAMESPACE_NAME_LABEL = 'kubernetes.io/metadata.name';

const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

export interface Requirement {
  readonly key: string;
  readonly operator: (typeof OPERATORS)[number];
  readonly values: readonly string[];
}

/** A label selector: all of its requirements must hold, so an empty one matches everything. */
export type Selector = readonly Requirement[];

export interface SelectorFault {
  /** From the selector's root. */
  readonly path: FieldPath;
  readonly message: string;
}

/** Reads a selector that has no `selectorFaults`. */
export const parseSelector = onceIfRecurring((selector): Selector => {
  const strings = (values: readonly Json[]): string[] => values.map((value) => stringAt(value) ?? '');
  return [
    ...entriesOf(mapAt(selector, 'matchLabels')).map(([key, value]): Requirement => {
      return { key, operator: 'In', values: strings([value]) };
    }),
    ...listAt(selector, 'matchExpressions').map((expression) => ({
      key: stringAt(expression, 'key') ?? '',
      operator: OPERATORS.find((operator) => operator === stringAt(expression, 'operator')) ?? 'In',
      values: strings(listAt(expression, 'values')),
    })),
  ];
});

export function holds({ key, operator, values }: Requirement, labels: JsonMap): boolean {
  const value = own(labels, key);
  if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
  // The server reads a null label as the empty string.
  const text = value === null ? '' : value;
  return (typeof text === 'string' && values.includes(text)) === (operator === 'In');
}

export function matches(selector: Selector, labels: JsonMap): boolean {
  return selector.every((requirement) => holds(requirement, labels));
}

/** Why labels miss a selector, worded to follow "it": `lacks the label pool (wanted: gpu)`. */
export function explainMiss(selector: Selector, labels: JsonMap): string | undefined {
  const missed = selector.find((requirement) => !holds(requirement, labels));
  if (!missed) return undefined;
  const value = own(labels, missed.key);
  const wanted = missed.operator === 'In' ? ` (wanted: ${missed.values.join(' or ')})` : '';
  if (value === undefined) return `lacks the label ${missed.key}${wanted}`;
  return `has the label ${missed.key}=${stringAt(value) ?? showValue(value)}${wanted || ', which is excluded'}`;
}

/** A Namespace's labels in the cluster: the API server adds the name label, and overwrites a wrong one. */
export function namespaceLabels(name: string, namespace?: JsonMap): JsonMap {
  const labels = copyOf(labelsOf(namespace));
  labels[NAMESPACE_NAME_LABEL] = name;
  return labels;
}

/** All that makes a selector malformed. An unknown key counts: ignoring it would select everything. */
export const selectorFaults = onceIfRecurring((selector): readonly SelectorFault[] => {
  if (!isMap(selector)) return [{ path: [], message: 'A selector must be a map of matchLabels and matchExpressions.' }];
  const { matchLabels, matchExpressions } = selector;
  const faults = unknownKeys(selector, ['matchLabels', 'matchExpressions'], []);
  if (matchLabels != null && !isMap(matchLabels)) {
    faults.push({ path: ['matchLabels'], message: 'matchLabels must be a map of labels.' });
  }
  if (matchExpressions != null && !isList(matchExpressions)) {
    faults.push({ path: ['matchExpressions'], message: 'matchExpressions must be a list.' });
  }
  for (const [key, value] of entriesOf(mapAt(matchLabels))) {
    faults.push(...keyFaults(key, ['matchLabels', key]), ...valueFaults(value, ['matchLabels', key]));
  }
  return faults.concat(listAt(matchExpressions).flatMap((each, i) => expressionFaults(each, ['matchExpressions', i])));
});

function expressionFaults(expression: Json, path: FieldPath): SelectorFault[] {
  if (!isMap(expression)) return [{ path, message: 'An expression must be a map of key, operator and values.' }];
  const values = listAt(expression, 'values');
  const faults = [
    ...unknownKeys(expression, ['key', 'operator', 'values'], path),
    ...keyFaults(stringAt(expression, 'key') ?? '', [...path, 'key']),
    ...values.flatMap((value, i) => valueFaults(value, [...path, 'values', i])),
  ];
  const operator = OPERATORS.find((each) => each === expression.operator);
  const takesValues = operator === 'In' || operator === 'NotIn';
  const hasValues = values.length > 0;
  if (operator === undefined) {
    const message = `The operator ${showValue(expression.operator)} is not one of ${OPERATORS.join(', ')}.`;
    faults.push({ path: [...path, 'operator'], message });
  } else if (takesValues !== hasValues || !isList(expression.values ?? [])) {
    const message = `The operator ${operator} ${takesValues ? 'needs a list of at least one value' : 'takes no values'}.`;
    faults.push({ path: [...path, 'values'], message });
  }
  return faults;
}

function unknownKeys(map: JsonMap, known: readonly string[], path: FieldPath): SelectorFault[] {
  return Object.keys(map)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      path: [...path, key],
      message: `Unknown field "${key}" in a selector; the fields are ${known.join(', ')}.${didYouMean(key, known)}`,
    }));
}

function keyFaults(key: string, path: FieldPath): SelectorFault[] {
  const fault = qualifiedNameFault(key);
  return fault ? [{ path, message: `The label key "${key}" ${fault}.` }] : [];
}

function valueFaults(value: Json, path: FieldPath): SelectorFault[] {
  const text = value ?? '';
  const fault = typeof text === 'string' ? labelValueFault(text) : 'must be a string; put it in quotes';
  return fault ? [{ path, message: `The label value ${showValue(value)} ${fault}.` }] : [];
}
