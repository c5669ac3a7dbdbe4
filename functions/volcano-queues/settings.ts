import { fields } from '../../lib/function';

export interface VolcanoQueuesSettings {
  readonly maxQueueDepth: number;
  readonly enableRootQueueProtection: boolean;
  readonly enableQueueAllocatedPodsCheck: boolean;
}

export const DEFAULT_SETTINGS: VolcanoQueuesSettings = {
  maxQueueDepth: 5,
  enableRootQueueProtection: true,
  enableQueueAllocatedPodsCheck: false,
};

export const SETTINGS_SCHEMA = fields(
  "The defaults and checks of Volcano's queue webhooks. Set these as the webhook's flags are set.",
  {
    maxQueueDepth: {
      description: 'How many levels of queues may lie below root.',
      type: 'integer',
      minimum: 1,
      default: DEFAULT_SETTINGS.maxQueueDepth,
    },
    enableRootQueueProtection: {
      description: "Refuse a change to the root queue's capability, deserved or guarantee.",
      type: 'boolean',
      default: DEFAULT_SETTINGS.enableRootQueueProtection,
    },
    enableQueueAllocatedPodsCheck: {
      description: 'Refuse to delete a queue that has allocated pods.',
      type: 'boolean',
      default: DEFAULT_SETTINGS.enableQueueAllocatedPodsCheck,
    },
  },
);
