import { Outcome, type PrecastFunction } from '../../lib/function';
import { NAMESPACE } from '../../lib/kubernetes/kinds';
import { isKind } from '../../lib/kubernetes/object';
import { planQueues } from './claims';
import { writeQueue } from './expansion';
import { explainNamespace } from './explanation';
import { FUNCTION_NAME } from './local-queue';
import { labelled } from './namespace-index';
import { readPlatform } from './platform';
import { RULES } from './rules';
import { checkSettings, type LocalQueuesSettings, SETTINGS_SCHEMA } from './settings';
import { compileTemplate } from './template';
import { checkTopology } from './topology';

export type { LocalQueuesSettings };

export const localQueues: PrecastFunction<LocalQueuesSettings> = {
  name: FUNCTION_NAME,
  summary: 'Generates a Kueue LocalQueue in each namespace that a ClusterQueue selects',
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),

  run(view, settings) {
    const outcome = new Outcome();
    checkSettings(settings, outcome);
    checkTopology(settings.topology ?? {}, view, outcome);
    const template = settings.localQueueTemplate && compileTemplate(settings.localQueueTemplate, outcome);
    if (outcome.findings.length > 0) return outcome;
    const platform = readPlatform(view, settings, outcome);
    const expansion = { platform, template, outcome };
    for (const queue of planQueues(platform, outcome).values()) writeQueue(queue, expansion);
    return outcome;
  },

  explain(resource, view, settings) {
    if (!isKind(resource, NAMESPACE)) return [];
    const unused = new Outcome();
    const platform = readPlatform(view, settings, unused);
    return explainNamespace(labelled(resource), platform, planQueues(platform, unused));
  },
};
