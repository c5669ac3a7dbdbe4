import type { KptFunc } from 'kpt-functions';
import { PIPELINE } from '../../functions/pipeline';
import { resultOf } from '../output/results';
import { runOnObjects } from './functions';
import { plainCopy } from './plain-copy';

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
