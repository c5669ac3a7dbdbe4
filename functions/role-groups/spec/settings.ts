import type { JsonMap } from '../../../lib/json';

export type Scheduler = 'scheduler-plugins' | 'volcano';

export interface RoleGroupsSettings {
  readonly schedulerName?: Scheduler;
}

export const SETTINGS_SCHEMA: JsonMap = {
  type: 'object',
  additionalProperties: false,
  properties: {
    schedulerName: {
      description:
        'Whose PodGroup a gang-scheduled group gets. If unset: volcano for a group with podGroupPolicy.volcanoScheduling, else scheduler-plugins.',
      type: 'string',
      enum: ['scheduler-plugins', 'volcano'],
    },
  },
};
