import type { PrecastFunction } from '../../lib/engine/function';
import { Outcome } from '../../lib/engine/outcome';
import { checkChanges } from './changes';
import { withDefaults } from './defaults';
import { checkHierarchies } from './hierarchy';
import { checkOwnFields } from './own-fields';
import { readQueueSet } from './queue-set';
import { RULES } from './rules';
import { DEFAULT_SETTINGS, type Settings, SETTINGS_SCHEMA } from './settings';
import { checkSums } from './sums';
import { checkTree } from './tree';
import { checkWorkloads } from './workloads';

export const volcanoQueues: PrecastFunction<Partial<Settings>> = {
  name: 'volcano-queues',
  summary: "Fills in Volcano Queues' defaults, and checks them, their tree and their Jobs",
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),

  run(view, written) {
    const settings = { ...DEFAULT_SETTINGS, ...written };
    const outcome = new Outcome();
    const set = readQueueSet(view);
    for (const { judged, amounts } of set.queues.values()) {
      if (!judged) continue;
      const defaulted = withDefaults(judged.object);
      if (defaulted !== judged.object) outcome.edit(judged, () => defaulted);
      checkOwnFields(judged, amounts, outcome);
    }
    checkHierarchies(set, outcome);
    checkTree(set, settings.maxQueueDepth, outcome);
    checkSums(set, outcome);
    checkChanges(set, settings, outcome);
    checkWorkloads(set, outcome);
    return outcome;
  },
};
