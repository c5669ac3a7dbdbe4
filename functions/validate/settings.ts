import type { JsonMap } from '../../lib/json';

/** The API server's verdict has nothing to configure. */
export type ValidateSettings = JsonMap;

export const SETTINGS_SCHEMA: JsonMap = {
  type: 'object',
  additionalProperties: false,
  properties: {},
};
