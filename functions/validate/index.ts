import type { PrecastFunction } from '../../lib/engine/function';
import { Outcome } from '../../lib/engine/outcome';
import { SERVER_RULES } from './rules';
import { judgeAsServer } from './server/verdict';
import { SETTINGS_SCHEMA, type ValidateSettings } from './settings';

export const validate: PrecastFunction<ValidateSettings> = {
  name: 'validate',
  summary: "Gives the API server's and Kueue's verdict on the final objects",
  settingsSchema: SETTINGS_SCHEMA,
  rules: [...SERVER_RULES],
  judgesOnly: true,
  run(view) {
    const outcome = new Outcome();
    judgeAsServer(view, outcome);
    return outcome;
  },
};
