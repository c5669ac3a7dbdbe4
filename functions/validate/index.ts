import type { PrecastFunction } from '../../lib/engine/function';
import { Outcome } from '../../lib/engine/outcome';
import { checkKueue } from './kueue';
import { KUEUE_RULES } from './kueue/rules';
import { checkLeaderWorkerSets, LEADER_WORKER_SET_RULES } from './leader-worker-set';
import { SERVER_RULES } from './rules';
import { judgeAsServer } from './server/verdict';
import { SETTINGS_SCHEMA, type ValidateSettings } from './settings';

export const validate: PrecastFunction<ValidateSettings> = {
  name: 'validate',
  summary: "Gives the API server's and Kueue's verdict on the final objects",
  settingsSchema: SETTINGS_SCHEMA,
  rules: [...SERVER_RULES, ...Object.values(KUEUE_RULES), ...Object.values(LEADER_WORKER_SET_RULES)],
  judgesOnly: true,
  run(view, settings) {
    const outcome = new Outcome();
    judgeAsServer(view, outcome);
    checkKueue(view, settings, outcome);
    checkLeaderWorkerSets(view, outcome);
    return outcome;
  },
};
