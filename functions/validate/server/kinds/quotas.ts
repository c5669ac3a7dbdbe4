// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import { type Json, type JsonMap, listAt, mapAt, showValue, stringAt, valueAt } from '../../../../lib/json';
import { isExtendedResource, qualifiedNameFault } from '../../../../lib/kubernetes/names';
import { amountOf, UNIT } from '../../../../lib/kubernetes/quantity';
import {
  all,
  distinct,
  each,
  entries,
  fields,
  forbid,
  onceUnder,
  oneOf,
  refuse,
  required,
  text,
  under,
  when,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { QUOTA } from '../checks/rules';
import { is, isNot, nonNegativeAmount } from '../checks/values';
import {
  allowsOvercommit,
  COMPUTE_RESOURCES,
  containerResourceName,
  resourceNameFault,
  wholeAmounts,
} from '../pod/resources';
import { valuesSuitOperator } from '../pod/scheduling';

const COUNTED = [
  'pods',
  'services',
  'services.nodeports',
  'services.loadbalancers',
  'replicationcontrollers',
  'resourcequotas',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
];
const QUOTA_RESOURCES = [
  ...COMPUTE_RESOURCES.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  'requests.storage',
  ...COUNTED,
];

const BOUNDS = ['min', 'max', 'default', 'defaultRequest', 'maxLimitRequestRatio'];
/** Pairs of bounds of which the first may not be above the second. */
const ORDER = [
  ['min', 'max'],
  ['min', 'defaultRequest'],
  ['min', 'default'],
  ['defaultRequest', 'default'],
  ['defaultRequest', 'max'],
  ['default', 'max'],
] as const;

const boundsAreOrdered: Check<JsonMap> = (limit, at) => {
  for (const [low, high] of ORDER) {
    for (const [name, value] of Object.entries(mapAt(limit[low]))) {
      const lower = amountOf(value);
      const upper = amountOf(valueAt(limit, high, name));
      if (lower === undefined || upper === undefined || lower <= upper) continue;
      const message = `The ${low} of ${name}, ${showValue(value)}, is above its ${high}, ${showValue(valueAt(limit, high, name))}.`;
      at.report(message, low, name);
    }
  }
};

const ratiosCanBeMet: Check<JsonMap> = (limit, at) => {
  for (const [name, value] of Object.entries(mapAt(limit.maxLimitRequestRatio))) {
    const [ratio = UNIT, min, max] = [value, valueAt(limit, 'min', name), valueAt(limit, 'max', name)].map(amountOf);
    if (ratio < UNIT) at.report('A ratio of limit to request must be at least 1.', 'maxLimitRequestRatio', name);
    if (min && max && ratio * min > max * UNIT) {
      at.report('The ratio may not be above max divided by min.', 'maxLimitRequestRatio', name);
    }
  }
};

const defaultsAreEqual: Check<JsonMap> = (limit, at) => {
  for (const [name, request] of Object.entries(mapAt(limit.defaultRequest))) {
    const fallback = valueAt(limit, 'default', name) ?? valueAt(limit, 'max', name) ?? request;
    if (!allowsOvercommit(name) && amountOf(fallback) !== amountOf(request)) {
      const message = `${name} cannot be overcommitted, so its defaultRequest must equal its default.`;
      at.report(message, 'defaultRequest', name);
    }
  }
};

const boundNames = (check: Check): Check => fields(Object.fromEntries(BOUNDS.map((bound) => [bound, entries(check)])));
const standardType = oneOf('Container', 'Pod', 'PersistentVolumeClaim');
const limitType: Check = (type, at) =>
  (stringAt(type)?.includes('/') ? text('type', qualifiedNameFault) : standardType)(type, at);

const limit = fields(
  { type: required(limitType) },
  when(is('type', 'Container', 'Pod'), boundNames(containerResourceName)),
  when(
    isNot('type', 'Container', 'Pod'),
    boundNames(text('resource', (name) => resourceNameFault(name, ['storage', ...QUOTA_RESOURCES]))),
  ),
  when(is('type', 'Pod'), (map, at) =>
    forbid(
      ['default', 'defaultRequest'].filter((key) => Object.keys(mapAt(map[key])).length > 0),
      'for the type Pod',
    )(map, at),
  ),
  when(
    is('type', 'PersistentVolumeClaim'),
    refuse(
      ({ min, max }) => (valueAt(min, 'storage') ?? valueAt(max, 'storage')) === undefined,
      'A limit on claims needs a min or max of storage.',
    ),
  ),
  boundsAreOrdered,
  ratiosCanBeMet,
  defaultsAreEqual,
);

export const limitRange = fields({
  spec: onceUnder(QUOTA.limitRange, fields({ limits: each(limit, distinct('type')) })),
});

const POD_SCOPES = ['Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'CrossNamespacePodAffinity'];
const scope = oneOf(...POD_SCOPES, 'PriorityClass', 'VolumeAttributesClass');

/** Whether a scope can track a standard resource. */
function tracks(scopeName: Json, resource: string): boolean {
  if (scopeName === 'VolumeAttributesClass') {
    return resource === 'persistentvolumeclaims' || resource === 'requests.storage';
  }
  return resource === 'pods' || (scopeName !== 'BestEffort' && /^(requests\.|limits\.)?(cpu|memory)$/.test(resource));
}

const scopesSuitResources: Check<JsonMap> = (spec, at) => {
  const selected = listAt(spec, 'scopeSelector', 'matchExpressions').map((each) => valueAt(each, 'scopeName') ?? null);
  const standard = Object.keys(mapAt(spec.hard)).filter(
    (name) => QUOTA_RESOURCES.includes(name) || /^(requests\.)?hugepages-/.test(name),
  );
  for (const [field, scopes] of [
    ['scopes', listAt(spec.scopes)],
    ['scopeSelector', selected],
  ] as const) {
    for (const name of new Set(scopes)) {
      const untracked = standard.find((resource) => !tracks(name, resource));
      if (untracked) at.report(`The scope ${showValue(name)} cannot limit ${untracked}.`, field);
      if (typeof name === 'string' && scopes.includes(`Not${name}`)) {
        at.report(`The scopes ${name} and Not${name} exclude each other.`, field);
      }
    }
  }
};

const scopeRequirement = fields(
  { scopeName: required(scope), operator: required(oneOf('In', 'NotIn', 'Exists', 'DoesNotExist')) },
  valuesSuitOperator,
  when(
    is('scopeName', ...POD_SCOPES),
    refuse(isNot('operator', 'Exists'), 'This scope takes only the operator Exists.', 'operator'),
  ),
);

const hard = all(
  entries(
    text('resource', (name) => resourceNameFault(name, QUOTA_RESOURCES)),
    nonNegativeAmount,
  ),
  wholeAmounts((name) => COUNTED.includes(name) || isExtendedResource(name)),
);

export const resourceQuota = under(
  QUOTA.resourceQuota,
  fields({
    spec: fields(
      { hard, scopes: each(scope), scopeSelector: fields({ matchExpressions: each(scopeRequirement) }) },
      scopesSuitResources,
    ),
  }),
);
