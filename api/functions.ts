import type { KptFunc } from 'kpt-functions';
import { originOf } from '../cli/krm/host';
import { transform } from '../cli/krm/transform';
import { resultOf } from '../cli/output/json';
import { PIPELINE } from '../functions/pipeline';
import { API_VERSION, SETTINGS_KIND, settingsKeyOf } from '../functions/settings-schema';
import { type Finding, hasErrors } from '../lib/engine/finding';
import type { Json } from '../lib/json';
import type { KubeObject } from '../lib/kubernetes/object';
import { plainCopy } from './plain-copy';

export interface FunctionResult {
  /** False if any finding is an error. The items must then not be applied. */
  readonly ok: boolean;
  /** The whole set, as from `precast fn`: consumed sources are still here, marked `local-config`. */
  readonly items: readonly KubeObject[];
  readonly findings: readonly Finding[];
}

/** One function over objects in memory. It reads no file, and does not change its arguments. */
export type ObjectFunction<Settings> = (items: readonly object[], settings?: Settings) => FunctionResult;

/** The part of the kpt functions SDK's `Configs` that is used. Declared here, so that the SDK stays optional. */
export interface Configs {
  getAll(): object[];
  getFunctionConfig(): object | undefined;
  deleteAll(): void;
  insert(...objects: object[]): void;
  addResults(...results: object[]): void;
}

/** A `KptFunc` of the kpt functions SDK. */
export interface KptFunction {
  (configs: Configs): Promise<void>;
  usage: string;
}

/** `name` is a function, whose own settings it takes, or `all`, which takes the whole spec. */
export function objectFunction<Settings>(name: string): ObjectFunction<Settings> {
  return (items, settings) => {
    const spec = name === 'all' ? settings : { [settingsKeyOf({ name })]: settings };
    return runOnObjects(name, items, settings && { apiVersion: API_VERSION, kind: SETTINGS_KIND, spec });
  };
}

function runOnObjects(name: string, objects: readonly object[], config: object | undefined): FunctionResult {
  const items = plainCopy(objects as readonly Json[]).map((object) => ({ object, origin: originOf(object) ?? {} }));
  const functionConfig = config && { object: plainCopy(config as Json), origin: {} };
  const only = name === 'all' ? undefined : [name];
  const { items: output, findings } = transform({ items, functionConfig, findings: [] }, { only, isAsked: true });
  return { ok: !hasErrors(findings), items: output.map(({ object }) => plainCopy(object)), findings };
}

/** After an error the objects are left as they came, and the results say why. */
export function kptFunction(name: string): KptFunction {
  const run = (configs: Configs): Promise<void> => {
    const { ok, items, findings } = runOnObjects(name, configs.getAll(), configs.getFunctionConfig());
    if (ok) {
      configs.deleteAll();
      for (const item of items) configs.insert(item);
    }
    // The SDK's writer fails on an undefined key.
    for (const finding of findings) configs.addResults(plainCopy(resultOf(finding)));
    return Promise.resolve();
  };
  const summary = PIPELINE.find((each) => each.name === name)?.summary ?? 'Runs every function of precast';
  return Object.assign(run, {
    usage: `${summary}\nThe function config is a Precast object, or a ConfigMap.`,
  }) satisfies KptFunc;
}
