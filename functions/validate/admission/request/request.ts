import type { FieldPath } from '../../../../lib/field-path';
import type { Rule } from '../../../../lib/function';
import { isMap, type JsonMap, listAt } from '../../../../lib/json';
import type { Endpoint } from './endpoints';

/** One write to the API server. */
export interface Request {
  readonly endpoint: Endpoint;
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE';
  readonly name: string;
  /** Empty for a cluster-scoped object. */
  readonly namespace: string;
  /** On a DELETE it is the old object. */
  readonly object: JsonMap;
  readonly old?: JsonMap;
}

/** What a step of the chain has against a request. It is a refusal if its rule is an error. */
export interface Objection {
  readonly rule: Rule;
  /** In the request's object. */
  readonly path: FieldPath;
  readonly message: string;
}

/** The answer of a step that may change the object. */
export interface Mutation {
  readonly object: JsonMap;
  readonly objections: readonly Objection[];
}

export interface PodContainer {
  readonly container: JsonMap;
  readonly path: FieldPath;
}

export function withObject(request: Request, object: JsonMap): Request {
  return object === request.object ? request : { ...request, object };
}

export function refuses({ rule }: Objection): boolean {
  return rule.severity === 'error';
}

/** Init containers too. */
export function containersOf(pod: JsonMap): PodContainer[] {
  const found: PodContainer[] = [];
  const addFrom = (field: string): void =>
    listAt(pod.spec, field).forEach((container, index) => {
      if (isMap(container)) found.push({ container, path: ['spec', field, index] });
    });
  addFrom('initContainers');
  addFrom('containers');
  return found;
}
