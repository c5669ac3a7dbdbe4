// The AdmissionChecks that a ClusterQueue lists.
import type { FieldPath } from '../field-path';
import type { Resource } from '../function';
import { type Json, listAt, stringAt } from '../json';

export const PROVISIONING_CONTROLLER = 'kueue.x-k8s.io/provisioning-request';

/** Only v1beta1 has the plain list of names. */
export const PLAIN_LIST = ['spec', 'admissionChecks'];
export const STRATEGY = ['spec', 'admissionChecksStrategy'];
export const STRATEGY_LIST = [...STRATEGY, 'admissionChecks'];

export interface CheckUse {
  readonly name: string;
  /** Empty for all flavors. */
  readonly onFlavors: readonly Json[];
  readonly path: FieldPath;
}

/** For an entry of either list. */
export function checkNameOf(entry: Json): string | undefined {
  return stringAt(entry) ?? stringAt(entry, 'name');
}

export function checksOf({ object, version }: Pick<Resource, 'object' | 'version'>): CheckUse[] {
  // Where v1beta1 has both, the plain list wins.
  const path = version === 'v1beta1' && listAt(object, ...PLAIN_LIST).length > 0 ? PLAIN_LIST : STRATEGY_LIST;
  return listAt(object, ...path).flatMap((entry, index) => {
    const name = checkNameOf(entry);
    return name === undefined ? [] : [{ name, onFlavors: listAt(entry, 'onFlavors'), path: [...path, index] }];
  });
}
