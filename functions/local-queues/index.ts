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
import { warnOfDefaults } from './unasked';

export type { LocalQueuesSettings };

export const localQueues: PrecastFunction<LocalQueuesSettings> = {
  name: FUNCTION_NAME,
  summary: 'Generates a Kueue LocalQueue in each namespace that a ClusterQueue selects',
  settingsSchema: SETTINGS_SCHEMA,
  rules: Object.values(RULES),

  run(view, settings, isAsked) {
    const outcome = new Outcome();
    checkSettings(settings, outcome);
    checkTopology(settings.topology ?? {}, view, outcome);
    const template = settings.localQueueTemplate && compileTemplate(settings.localQueueTemplate, outcome);
    if (outcome.findings.length > 0) return outcome;
    const platform = readPlatform(view, settings, outcome);
    const expansion = { platform, template, outcome, isAsked };
    const queues = [...planQueues(platform, outcome).values()];
    for (const queue of queues) writeQueue(queue, expansion);
    if (!isAsked) warnOfDefaults(queues, platform, outcome);
    return outcome;
  },

  explain(resource, view, settings) {
    if (!isKind(resource, NAMESPACE)) return [];
    const unused = new Outcome();
    const platform = readPlatform(view, settings, unused);
    return explainNamespace(labelled(resource), platform, planQueues(platform, unused));
  },
};
