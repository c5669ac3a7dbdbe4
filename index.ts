// The library. docs/library.md describes it.
import { type ObjectFunction, objectFunction } from './cli/library/functions';
import { type KptFunction, kptFunction } from './cli/library/kpt-func';
import type { DecoratorSettings } from './functions/decorators/settings';
import type { Settings as LocalQueuesSettings } from './functions/local-queues/settings';
import type { Settings as ProvisioningSettings } from './functions/provisioning/settings';
import type { RoleGroupsSettings } from './functions/role-groups/settings';
import type { ValidateSettings } from './functions/validate/settings';
import type { Settings as VolcanoQueuesSettings } from './functions/volcano-queues/settings';
import type { Level } from './lib/engine/overrides';

export type { FunctionResult, ObjectFunction } from './cli/library/functions';
export type { Configs, KptFunction } from './cli/library/kpt-func';
export { render, type RenderOptions, type RenderResult } from './cli/library/render';
export type { Diagnostic as Finding } from './lib/engine/diagnostic';
export type { KubeObject } from './lib/kubernetes/object';

/** The `spec` of a Precast object. */
export interface Settings {
  readonly functions?: readonly string[];
  readonly strict?: boolean;
  readonly marker?: boolean;
  readonly rules?: Readonly<Record<string, Level>>;
  readonly decorators?: DecoratorSettings;
  readonly roleGroups?: RoleGroupsSettings;
  readonly localQueues?: LocalQueuesSettings;
  readonly volcanoQueues?: Partial<VolcanoQueuesSettings>;
  readonly provisioning?: ProvisioningSettings;
  readonly validate?: ValidateSettings;
}

export const all: ObjectFunction<Settings> = objectFunction('all');
export const decorators: ObjectFunction<Settings['decorators']> = objectFunction('decorators');
export const roleGroups: ObjectFunction<Settings['roleGroups']> = objectFunction('role-groups');
export const localQueues: ObjectFunction<Settings['localQueues']> = objectFunction('local-queues');
export const volcanoQueues: ObjectFunction<Settings['volcanoQueues']> = objectFunction('volcano-queues');
export const provisioning: ObjectFunction<Settings['provisioning']> = objectFunction('provisioning');
export const validate: ObjectFunction<Settings['validate']> = objectFunction('validate');

export const allKptFunc: KptFunction = kptFunction('all');
export const decoratorsKptFunc: KptFunction = kptFunction('decorators');
export const roleGroupsKptFunc: KptFunction = kptFunction('role-groups');
export const localQueuesKptFunc: KptFunction = kptFunction('local-queues');
export const volcanoQueuesKptFunc: KptFunction = kptFunction('volcano-queues');
export const provisioningKptFunc: KptFunction = kptFunction('provisioning');
export const validateKptFunc: KptFunction = kptFunction('validate');
