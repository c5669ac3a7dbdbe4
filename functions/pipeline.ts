import type { PrecastFunction } from '../lib/function';
import { decorators } from './decorators';
import { localQueues } from './local-queues';
import { provisioning } from './provisioning';
import { roleGroups } from './role-groups';
import { validate } from './validate';
import { volcanoQueues } from './volcano-queues';

/** Every function, in the order that a round runs them. */
export const PIPELINE: readonly PrecastFunction[] = [
  decorators,
  roleGroups,
  localQueues,
  volcanoQueues,
  provisioning,
  validate,
];
