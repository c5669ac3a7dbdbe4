// Follows Kubernetes 1.34, pkg/apis/batch/validation/validation.go.
import { entriesOf, type Json, type JsonMap, listAt, numberAt, stringAt, valueAt } from '../../../../lib/json';
import { dnsLabelFault, labelValueFault } from '../../../../lib/kubernetes/names';
import { labelsOf } from '../../../../lib/kubernetes/object';
import {
  all,
  atMost,
  each,
  evenIfEmpty,
  exactlyOne,
  fields,
  forbid,
  having,
  isSet,
  matching,
  oneOf,
  range,
  refuse,
  required,
  text,
  under,
  when,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { METADATA, WORKLOAD } from '../checks/rules';
import { is, isNot, nonNegative, qualifiedName } from '../checks/values';
import { scheduleFault, timeZoneFault } from './cron-schedule';
import { selectsTemplate } from './workloads';

const MOST_RULES = 20;
const MOST_INDEXED_PODS = 100_000;

const ascendingCodes: Check<JsonMap> = ({ operator, values }, at) => {
  const codes = listAt(values).map((code) => numberAt(code) ?? NaN);
  if (codes.some((code, index) => code <= (codes[index - 1] ?? -Infinity))) {
    at.report('Exit codes must be in rising order, each only once.', 'values');
  }
  if (operator === 'In' && codes.includes(0)) {
    at.report('The exit code 0 cannot be used with the operator In.', 'values');
  }
};

const failureRule = fields(
  {
    action: required(oneOf('FailJob', 'FailIndex', 'Ignore', 'Count')),
    onExitCodes: fields({ operator: required(oneOf('In', 'NotIn')), values: required() }, ascendingCodes),
    onPodConditions: each(
      fields({ type: required(qualifiedName), status: oneOf('True', 'False', 'Unknown') }),
      atMost(MOST_RULES),
    ),
  },
  exactlyOne('onExitCodes', 'onPodConditions'),
);

const failurePolicySuitsJob: Check<JsonMap> = (spec, at) => {
  const pod = valueAt(spec, 'template', 'spec');
  if (stringAt(pod, 'restartPolicy') === 'OnFailure') {
    at.report('A podFailurePolicy needs restartPolicy: Never.', 'template', 'spec', 'restartPolicy');
  }
  if (spec.podReplacementPolicy === 'TerminatingOrFailed') {
    at.report('With a podFailurePolicy, the podReplacementPolicy must be Failed.', 'podReplacementPolicy');
  }
  const names = [...listAt(pod, 'containers'), ...listAt(pod, 'initContainers')].map((each) => stringAt(each, 'name'));
  listAt(spec, 'podFailurePolicy', 'rules').forEach((rule, index) => {
    const name = stringAt(rule, 'onExitCodes', 'containerName');
    const path = ['podFailurePolicy', 'rules', index];
    if (name !== undefined && !names.includes(name)) {
      at.report(`The pod has no container "${name}".`, ...path, 'onExitCodes', 'containerName');
    }
    if (stringAt(rule, 'action') === 'FailIndex' && spec.backoffLimitPerIndex === undefined) {
      at.report('The action FailIndex needs a backoffLimitPerIndex.', ...path, 'action');
    }
  });
};

/** Completions are 1 only if parallelism is unset too. */
export function completionsOf({ completions, parallelism }: JsonMap): number | undefined {
  return numberAt(completions) ?? (parallelism === undefined ? 1 : undefined);
}

const successRule = fields(
  {
    succeededCount: nonNegative,
    succeededIndexes: matching(
      'list of indexes',
      /^\d+(-\d+)?(,\d+(-\d+)?)*$/,
      'must be indexes and ranges, such as "0,2-4"',
    ),
  },
  refuse((rule) => Object.keys(rule).length === 0, 'One of succeededCount or succeededIndexes is required.'),
);

const successIsPossible: Check<JsonMap> = (spec, at) => {
  const completions = completionsOf(spec) ?? Infinity;
  listAt(spec, 'successPolicy', 'rules').forEach((rule, index) => {
    const ranges = stringAt(rule, 'succeededIndexes')
      ?.split(',')
      .map((each) => each.split('-').map(Number));
    const bounds = ranges?.flat() ?? [];
    if (bounds.some((bound, position) => bound >= completions || bound <= (bounds[position - 1] ?? -1))) {
      const message = 'The indexes must rise, and be below completions.';
      at.report(message, 'successPolicy', 'rules', index, 'succeededIndexes');
    }
    const most = ranges?.reduce((sum, [first = 0, last = first]) => sum + last - first + 1, 0) ?? completions;
    if ((numberAt(rule, 'succeededCount') ?? 0) > most) {
      at.report(`Only ${most} indexes can succeed.`, 'successPolicy', 'rules', index, 'succeededCount');
    }
  });
};

const indexed = fields(
  {
    parallelism: range(0, MOST_INDEXED_PODS),
    successPolicy: fields({ rules: required(each(successRule, atMost(MOST_RULES))) }),
  },
  refuse(
    (spec) => (numberAt(spec.maxFailedIndexes) ?? 0) > (completionsOf(spec) ?? Infinity),
    'maxFailedIndexes may not be above completions.',
    'maxFailedIndexes',
  ),
  successIsPossible,
  when(is('backoffLimitPerIndex', undefined), forbid(['maxFailedIndexes'], 'without a backoffLimitPerIndex')),
);

const jobSpec = fields(
  {
    template: required(),
    parallelism: nonNegative,
    completions: nonNegative,
    activeDeadlineSeconds: nonNegative,
    backoffLimit: nonNegative,
    backoffLimitPerIndex: nonNegative,
    maxFailedIndexes: nonNegative,
    ttlSecondsAfterFinished: nonNegative,
    completionMode: evenIfEmpty(oneOf('NonIndexed', 'Indexed')),
    podReplacementPolicy: evenIfEmpty(oneOf('Failed', 'TerminatingOrFailed')),
    podFailurePolicy: fields({ rules: each(failureRule, atMost(MOST_RULES)) }),
    managedBy: evenIfEmpty(
      matching(
        'controller',
        /^(?=.{1,63}$)[a-z\d]([-.a-z\d]*[a-z\d])?\/[\w/~%!$&'()*+,;=:.-]+$/,
        'must be a domain and a path, as in example.com/controller, of at most 63 characters',
      ),
    ),
  },
  when(isNot('podFailurePolicy', undefined), failurePolicySuitsJob),
  when(is('completionMode', 'Indexed'), indexed),
  when(
    isNot('completionMode', 'Indexed'),
    forbid(['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'], 'unless the completionMode is Indexed'),
  ),
);

const INDEXED_NEEDS_COMPLETIONS = 'An Indexed Job needs completions.';

const GENERATED_LABEL = /^(batch\.kubernetes\.io\/)?(job-name|controller-uid)$/;

const keepsGeneratedLabels: Check<JsonMap> = ({ template }, at) => {
  for (const [key, value] of entriesOf(labelsOf(template))) {
    if (!GENERATED_LABEL.test(key) || (key.endsWith('name') && value === at.resource.name)) continue;
    at.report(`The server sets the label ${key}; remove it.`, 'template', 'metadata', 'labels', key);
  }
};

/** Unless it is manual, the server adds the Job's uid to the selector, which must then select by nothing else. */
const jobSelector = under(
  WORKLOAD.selector,
  all<JsonMap>(
    when(is('manualSelector', true), all(having('selector'), selectsTemplate)),
    when(isNot('manualSelector', true), keepsGeneratedLabels),
    when(
      isNot('manualSelector', true),
      refuse(
        selectsByOwnLabels,
        'The server writes the selector of a Job. Remove it, or set manualSelector: true.',
        'selector',
      ),
    ),
  ),
);

function selectsByOwnLabels({ selector }: JsonMap): boolean {
  const isGenerated = (key: string): boolean => GENERATED_LABEL.test(key);
  const labels = valueAt(selector, 'matchLabels') ?? {};
  const needsLabel = (each: Json): boolean =>
    ['In', 'Exists'].includes(stringAt(each, 'operator') ?? '') && !isGenerated(stringAt(each, 'key') ?? '');
  return !Object.keys(labels).every(isGenerated) || listAt(selector, 'matchExpressions').some(needsLabel);
}

/** A Job's name becomes a label of its pods, and part of their host names if it is Indexed. */
const nameSuitsPods: Check<JsonMap> = ({ spec }, at) => {
  const { name } = at.resource;
  const asLabel = valueAt(spec, 'manualSelector') === true ? undefined : labelValueFault(name);
  if (asLabel) at.report(`The name of a Job becomes a label of its pods, but it ${asLabel}.`, 'metadata', 'name');
  const last = (numberAt(spec, 'completions') ?? 1) - 1;
  if (asLabel || name === '' || last < 0 || stringAt(spec, 'completionMode') !== 'Indexed') return;
  const asHost = dnsLabelFault(`${name}-${last}`);
  if (asHost) at.report(`The last pod's host name, "${name}-${last}", ${asHost}.`, 'metadata', 'name');
};

export const job = under(
  WORKLOAD.spec,
  fields(
    {
      spec: required(
        all(
          jobSpec,
          fields(
            {},
            jobSelector,
            refuse(
              (spec) => spec.completionMode === 'Indexed' && completionsOf(spec) === undefined,
              INDEXED_NEEDS_COMPLETIONS,
              'completions',
            ),
          ),
        ),
      ),
    },
    under(METADATA.name, nameSuitsPods),
  ),
);

const timeZone = text('time zone', timeZoneFault);

const templateSpec = fields(
  {},
  forbid(['selector'], 'in a CronJob'),
  refuse(is('manualSelector', true), 'The Jobs of a CronJob cannot have a manual selector.', 'manualSelector'),
  refuse(
    (spec) => spec.completionMode === 'Indexed' && !isSet(spec.completions),
    INDEXED_NEEDS_COMPLETIONS,
    'completions',
  ),
);

const cronJobSpec = fields({
  schedule: required(under(WORKLOAD.schedule, text('schedule', scheduleFault))),
  timeZone: evenIfEmpty(under(WORKLOAD.schedule, timeZone)),
  concurrencyPolicy: oneOf('Allow', 'Forbid', 'Replace'),
  startingDeadlineSeconds: nonNegative,
  successfulJobsHistoryLimit: nonNegative,
  failedJobsHistoryLimit: nonNegative,
  jobTemplate: required(fields({ spec: required(all(jobSpec, templateSpec)) })),
});

export const cronJob = under(WORKLOAD.spec, fields({ spec: required(cronJobSpec) }));
