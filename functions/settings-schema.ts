import type { PrecastFunction } from '../lib/engine/function';
import { LEVELS } from '../lib/engine/overrides';
import type { JsonMap } from '../lib/json';
import { PIPELINE } from './pipeline';

export const API_VERSION = 'precast.dev/v1alpha1';
export const SETTINGS_KIND = 'Precast';

export function settingsKeyOf({ name }: Pick<PrecastFunction, 'name'>): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function specSchema(): JsonMap {
  return {
    type: 'object',
    additionalProperties: false,
    properties: {
      functions: {
        description: 'The functions to run. The default is all of them.',
        type: 'array',
        minItems: 1,
        items: { enum: [...PIPELINE.map(({ name }) => name), 'all'] },
      },
      strict: { description: 'Warnings fail the run.', type: 'boolean', default: false },
      marker: {
        description: "Add the Rendered object, itself local-config, that proves the run to kustomize's guard.",
        type: 'boolean',
        default: false,
      },
      rules: {
        description: 'Another severity for a rule, by its id. YAML reads an unquoted off as false, so that counts too.',
        type: 'object',
        additionalProperties: { enum: [...LEVELS, false] },
      },
      ...Object.fromEntries(PIPELINE.map((each) => [settingsKeyOf(each), each.settingsSchema])),
    },
  };
}

/** The whole settings object: what ajv compiles at build time, and what editors get in schemas/. */
export function settingsSchema(): JsonMap {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'precast settings',
    type: 'object',
    additionalProperties: false,
    required: ['apiVersion', 'kind'],
    properties: {
      apiVersion: { enum: [API_VERSION] },
      kind: { enum: [SETTINGS_KIND] },
      metadata: { type: 'object' },
      spec: specSchema(),
    },
  };
}
