import type { JsonMap } from '../../lib/json';
import { DEFAULT_MANAGED_NAMESPACES, type KueueSettings } from '../../lib/kueue/queueing';

/** The API server's verdict has nothing to configure. */
export type ValidateSettings = KueueSettings;

export const SETTINGS_SCHEMA: JsonMap = {
  type: 'object',
  additionalProperties: false,
  properties: {
    excludeResourcePrefixes: {
      description: "Kueue's resources.excludeResourcePrefixes: requests for these resources need no quota.",
      type: 'array',
      items: { type: 'string' },
      default: [],
    },
    managedJobsNamespaceSelector: {
      description:
        "Kueue's managedJobsNamespaceSelector: the Kueue rules leave workloads in other namespaces alone. It replaces the default.",
      type: 'object',
      default: DEFAULT_MANAGED_NAMESPACES,
    },
  },
};
