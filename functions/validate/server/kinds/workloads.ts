// Follows Kubernetes 1.34, pkg/apis/{apps,core}/validation/validation.go.
import { isMap, type JsonMap, mapAt, numberAt } from '../../../../lib/json';
import { labelsOf } from '../../../../lib/kubernetes/object';
import { explainMiss, parseSelector, selectorFaults } from '../../../../lib/kubernetes/selector';
import {
  each,
  evenIfEmpty,
  fields,
  type FieldTable,
  forbid,
  having,
  oneOf,
  refuse,
  required,
  under,
  when,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { STORAGE, WORKLOAD } from '../checks/rules';
import { countOrPercent, dnsLabel, is, labels, nonNegative, share, surge } from '../checks/values';
import { claimSpec } from '../pod/volumes';

const DEFAULT_PROGRESS_SECONDS = 600;

/** A selector, if there is one, is well formed and selects the template's pods. */
export const selectsTemplate: Check<JsonMap> = under(WORKLOAD.selector, ({ selector, template }, at) => {
  if (!isMap(selector)) return;
  const faults = selectorFaults(selector);
  for (const { message, path } of faults) at.report(message, 'selector', ...path);
  const reason =
    faults.length === 0 && isMap(template) ? explainMiss(parseSelector(selector), labelsOf(template)) : undefined;
  if (reason) {
    const message = `The selector does not match the template's labels: the template ${reason}.`;
    at.report(message, 'template', 'metadata', 'labels');
  }
});

const hasSelector = under(
  WORKLOAD.selector,
  refuse(
    ({ selector }) => parseSelector(selector).length === 0,
    'A selector is required, and may not be empty.',
    'selector',
  ),
);

function workload(table: FieldTable, ...together: readonly Check<JsonMap>[]): Check {
  const spec = fields(
    { replicas: nonNegative, minReadySeconds: nonNegative, template: required(), ...table },
    hasSelector,
    selectsTemplate,
    ...together,
  );
  return under(WORKLOAD.spec, fields({ spec: required(spec) }));
}

const BOTH_ZERO = 'maxUnavailable and maxSurge cannot both be 0: the rollout could not replace any pod.';
const ROLLING = { maxUnavailable: evenIfEmpty(share), maxSurge: evenIfEmpty(surge) };

const deploymentStrategy = fields(
  {
    type: oneOf('RollingUpdate', 'Recreate'),
    rollingUpdate: fields(
      ROLLING,
      refuse(
        (update) => countOrPercent(update.maxUnavailable) === 0 && countOrPercent(update.maxSurge) === 0,
        BOTH_ZERO,
        'maxUnavailable',
      ),
    ),
  },
  when(is('type', 'Recreate'), forbid(['rollingUpdate'], 'when the type is Recreate')),
);

export const deployment = workload(
  { strategy: under(WORKLOAD.strategy, deploymentStrategy), revisionHistoryLimit: nonNegative },
  refuse(
    (spec) =>
      (numberAt(spec.progressDeadlineSeconds) ?? DEFAULT_PROGRESS_SECONDS) <= (numberAt(spec.minReadySeconds) ?? 0),
    `progressDeadlineSeconds (${DEFAULT_PROGRESS_SECONDS} if unset) must be greater than minReadySeconds.`,
    'progressDeadlineSeconds',
  ),
);

export const replicaSet = workload({});

const daemonRollingUpdate = fields(
  { ...ROLLING, maxSurge: evenIfEmpty(share) },
  ({ maxUnavailable = 1, maxSurge = 0 }, at) => {
    const replaces = countOrPercent(maxUnavailable) !== 0;
    const adds = (countOrPercent(maxSurge) ?? 0) !== 0;
    if (replaces && adds) at.report('With a maxSurge, maxUnavailable (1 if unset) must be 0.', 'maxSurge');
    if (!replaces && !adds) at.report(BOTH_ZERO, 'maxUnavailable');
  },
);
const updateType = oneOf('RollingUpdate', 'OnDelete');

export const daemonSet = workload({
  revisionHistoryLimit: nonNegative,
  updateStrategy: under(
    WORKLOAD.strategy,
    fields(
      { type: updateType },
      when(is('type', 'RollingUpdate', undefined), fields({ rollingUpdate: daemonRollingUpdate })),
    ),
  ),
});

const retention = oneOf('Retain', 'Delete');

export const statefulSet = workload({
  serviceName: dnsLabel,
  podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
  ordinals: fields({ start: nonNegative }),
  persistentVolumeClaimRetentionPolicy: fields({ whenDeleted: retention, whenScaled: retention }),
  volumeClaimTemplates: under(
    STORAGE.spec,
    each(fields({ metadata: required(having('name')), spec: required(claimSpec) })),
  ),
  updateStrategy: under(
    WORKLOAD.strategy,
    fields(
      { type: updateType, rollingUpdate: fields({ partition: nonNegative }) },
      when(is('type', 'OnDelete'), forbid(['rollingUpdate'], 'when the type is OnDelete')),
    ),
  ),
});

/** Its selector is a plain map, and is the template's labels if unset. */
export const replicationController = under(
  WORKLOAD.spec,
  fields({
    spec: required(
      fields(
        { replicas: nonNegative, minReadySeconds: nonNegative, template: required(), selector: labels },
        ({ selector, template }, at) => {
          const matchLabels = Object.keys(mapAt(selector)).length > 0 ? selector : labelsOf(template);
          hasSelector({ selector: { matchLabels } }, at);
          if (matchLabels === selector) selectsTemplate({ selector: { matchLabels }, template }, at);
        },
      ),
    ),
  }),
);

export const podTemplate = under(WORKLOAD.spec, fields({ template: required() }));
