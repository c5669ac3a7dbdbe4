// The hierarchy annotations are a second tree, for the DRF plugin. Volcano never compares it with spec.parent.
// Follows Volcano v1.15.1, pkg/webhooks/admission/queues/validate/validate_queue.go.
import { firstIndexWhere } from '../../lib/collections';
import type { FieldPath } from '../../lib/field-path';
import type { Outcome, Resource } from '../../lib/function';
import { describeType, type JsonMap, stringAt } from '../../lib/json';
import { annotationsOf } from '../../lib/kubernetes/object';
import { compareText, listInWords, plural } from '../../lib/text';
import { type Queue, type QueueSet, ROOT } from '../../lib/volcano/queue-set';
import { RULES } from './rules';

const KEYS = { path: 'volcano.sh/hierarchy', weights: 'volcano.sh/hierarchy-weights' };
/** A design document spells the keys this way, and people copy it. */
const ALIAS_KEYS = { path: `scheduling.${KEYS.path}`, weights: `scheduling.${KEYS.weights}` };
const DECIMAL = /^\+?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const MOST_NAMED = 12;

type Keys = typeof KEYS;

export interface Hierarchy {
  readonly keys: Keys;
  readonly path: string;
  readonly weights: string;
  /** Root was put before the path and its weight before the weights. */
  readonly wasRooted: boolean;
}

const pathOf = (key: string): FieldPath => ['metadata', 'annotations', key];
const presentKeys = (annotations: JsonMap, keys: Keys): string[] =>
  [keys.path, keys.weights].filter((key) => annotations[key] !== undefined);

/** The annotations as they are after defaulting. */
export function readHierarchy(queue: JsonMap | undefined): Hierarchy | undefined {
  const annotations = annotationsOf(queue);
  const keys = presentKeys(annotations, KEYS).length > 0 ? KEYS : ALIAS_KEYS;
  const path = stringAt(annotations, keys.path) ?? '';
  const weights = stringAt(annotations, keys.weights) ?? '';
  if (path === '' && weights === '') return undefined;
  if (path === '' || weights === '' || path.startsWith(ROOT)) return { keys, path, weights, wasRooted: false };
  return { keys, path: `${ROOT}/${path}`, weights: `1/${weights}`, wasRooted: true };
}

interface Placed extends Hierarchy {
  readonly queue: Queue;
}

export function checkHierarchies({ queues }: QueueSet, outcome: Outcome): void {
  const placed: Placed[] = [];
  for (const queue of queues.values()) {
    const hierarchy = readHierarchy(queue.resource?.object);
    if (hierarchy?.path) placed.push({ ...hierarchy, queue });
    if (!queue.judged) continue;
    if (checkKeys(queue.judged, outcome) && hierarchy) checkValues(queue.judged, hierarchy, outcome);
  }
  checkConflicts(placed, outcome);
}

/** Returns whether the values are strings. */
function checkKeys(queue: Resource, outcome: Outcome): boolean {
  const annotations = annotationsOf(queue.object);
  const aliases = presentKeys(annotations, ALIAS_KEYS);
  if (aliases[0] !== undefined) {
    const message = `Volcano ignores this annotation: it reads only ${KEYS.path} and ${KEYS.weights}. Use those keys.`;
    outcome.report(RULES.hierarchyAlias, queue, pathOf(aliases[0]), message);
  }
  const mistyped = [...presentKeys(annotations, KEYS), ...aliases].filter(
    (key) => typeof (annotations[key] ?? '') !== 'string',
  );
  for (const key of mistyped) {
    const message = `An annotation must be a string, not ${describeType(annotations[key])}. Put it in quotes.`;
    outcome.report(RULES.fieldType, queue, pathOf(key), message);
  }
  return mistyped.length === 0;
}

function checkValues(queue: Resource, { keys, path, weights }: Hierarchy, outcome: Outcome): void {
  const parts = path.split('/');
  const numbers = weights.split('/');
  const refuse = (message: string): void =>
    outcome.report(RULES.hierarchyWeights, queue, pathOf(keys.weights), message);
  if (path.startsWith(ROOT) && parts[0] !== ROOT) {
    const message = `"${path}" starts with the letters "root", so Volcano does not put it under root. Write "root/${path}".`;
    outcome.report(RULES.hierarchyRoot, queue, pathOf(keys.path), message);
  }
  if (weights === '') {
    refuse(`The path "${path}" has no weights. Set ${keys.weights} to one number for each part.`);
    return;
  }
  if (parts.length !== numbers.length) {
    const counts = `${plural(parts.length, 'part')}, but "${weights}" has ${plural(numbers.length, 'weight')}`;
    refuse(`The path "${path}" has ${counts}. Give one weight for each part.`);
  }
  for (const weight of new Set(numbers)) {
    const isValid = DECIMAL.test(weight) && Number(weight) > 0 && Number.isFinite(Number(weight));
    if (!isValid) refuse(`The weight "${weight}" must be a decimal number above 0.`);
  }
}

/** In sorted order the paths below one path are a single run, from `path/` up to `path0`. */
function checkConflicts(unsorted: readonly Placed[], outcome: Outcome): void {
  const placed = unsorted.toSorted((a, b) => compareText(a.path, b.path));
  const warnedPaths = new Set<string>();
  for (const inner of placed) {
    const start = firstFrom(placed, `${inner.path}/`);
    const end = firstFrom(placed, `${inner.path}0`);
    if (start === end) continue;
    if (inner.queue.judged) {
      const names = placed.slice(start, Math.min(end, start + MOST_NAMED)).map(({ queue }) => queue.name);
      if (end - start > MOST_NAMED) names.push(`${end - start - MOST_NAMED} more`);
      const message = `"${inner.path}" is an inner node of the path of ${listInWords(names, 'and', Infinity)}. A queue must be a leaf: give this one a path of its own.`;
      outcome.report(RULES.hierarchyConflict, inner.queue.judged, pathOf(inner.keys.path), message);
    } else if (!warnedPaths.has(inner.path)) {
      warnedPaths.add(inner.path);
      warnBelow(inner, placed.slice(start, end), outcome);
    }
  }
}

function warnBelow(inner: Placed, below: readonly Placed[], outcome: Outcome): void {
  for (const { queue, keys, path } of below) {
    if (!queue.judged) continue;
    const message = `"${path}" runs through "${inner.path}", the path of queue ${inner.queue.name}. Volcano will refuse every later edit of that queue; choose another path.`;
    outcome.report(RULES.hierarchyBelowQueue, queue.judged, pathOf(keys.path), message);
  }
}

/** The index of the first path that is not before `path`. */
function firstFrom(sorted: readonly Placed[], path: string): number {
  return firstIndexWhere(sorted.length, (index) => (sorted[index]?.path ?? path) >= path);
}
