import { API_VERSION, SETTINGS_KIND, settingsKeyOf } from '../../functions/settings-schema';
import { type Diagnostic, hasErrors } from '../../lib/engine/diagnostic';
import type { Json } from '../../lib/json';
import type { KubeObject } from '../../lib/kubernetes/object';
import { Collector } from '../input/collector';
import { originOf } from '../krm/host';
import { transform } from '../krm/transform';
import { plainCopy } from './plain-copy';

export interface FunctionResult {
  /** False if any finding is an error. The items must then not be applied. */
  readonly ok: boolean;
  /** The whole set, as from `precast fn`: consumed sources are still here, marked `local-config`. */
  readonly items: readonly KubeObject[];
  readonly findings: readonly Diagnostic[];
}

/** One function over objects in memory. It reads no file, and does not change its arguments. */
export type ObjectFunction<Settings> = (items: readonly object[], settings?: Settings) => FunctionResult;

/** `name` is a function, whose own settings it takes, or `all`, which takes the whole spec. */
export function objectFunction<Settings>(name: string): ObjectFunction<Settings> {
  return (items, settings) => {
    const spec = name === 'all' ? settings : { [settingsKeyOf({ name })]: settings };
    return runOnObjects(name, items, settings && { apiVersion: API_VERSION, kind: SETTINGS_KIND, spec });
  };
}

export function runOnObjects(name: string, objects: readonly object[], config: object | undefined): FunctionResult {
  const items = plainCopy(objects as readonly Json[]).map((value) => ({ value, origin: originOf(value) ?? {} }));
  const functionConfig = config && { value: plainCopy(config as Json), origin: {} };
  const only = name === 'all' ? undefined : [name];
  const { items: leaving, diagnostics } = transform({ items, functionConfig }, new Collector(), { only });
  return { ok: !hasErrors(diagnostics), items: leaving.map(({ object }) => plainCopy(object)), findings: diagnostics };
}
