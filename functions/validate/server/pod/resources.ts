// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import { isMap, type Json, type JsonMap, mapAt, own, showValue, stringAt } from '../../../../lib/json';
import { isExtendedResource, qualifiedNameFault } from '../../../../lib/kubernetes/names';
import { amountOf, MILLI, roundUp, UNIT } from '../../../../lib/kubernetes/quantity';
import { didYouMean } from '../../../../lib/text';
import { all, distinct, each, entries, fields, required, text } from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { dnsLabel, nonNegativeAmount } from '../checks/values';

const HUGE_PAGES = 'hugepages-';
export const COMPUTE_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

/** What is wrong with the name of a resource, where those without a domain are the `standard` ones and huge pages. */
export function resourceNameFault(name: string, standard: readonly string[]): string | undefined {
  if (standard.includes(name)) return undefined;
  if (name.includes('/') || /^(requests\.)?hugepages-/.test(name)) return qualifiedNameFault(name);
  const hint = didYouMean(name, standard).replace(' Did you mean', ' (did you mean');
  return `is not a standard one${hint && `${hint})`}; any other needs a domain, as in nvidia.com/gpu`;
}

export const containerResourceName = text('resource', (name) => {
  const isForeign = name.includes('/') && !name.includes('kubernetes.io/');
  return (
    resourceNameFault(name, COMPUTE_RESOURCES) ??
    (isForeign && !isExtendedResource(name) ? 'is not a valid name for an extended resource' : undefined)
  );
});

/** Whether a request may be below its limit. */
export function allowsOvercommit(name: string): boolean {
  return !name.startsWith(HUGE_PAGES) && (!name.includes('/') || name.includes('kubernetes.io/'));
}

/** Amounts of the resources that `isCounted` are whole numbers. */
export function wholeAmounts(isCounted: (name: string) => boolean): Check {
  return (amounts, at) => {
    if (!isMap(amounts)) return;
    for (const name in amounts) {
      if (isCounted(name) && roundUp(amountOf(amounts[name]) ?? 0n, MILLI) % UNIT !== 0n) {
        at.report(`The amount of ${name} must be an integer, not ${showValue(amounts[name])}.`, name);
      }
    }
  };
}

export const resourceList = all(entries(containerResourceName, nonNegativeAmount), wholeAmounts(isExtendedResource));

function requestFault(name: string, request: Json | undefined, limit: Json | undefined): string | undefined {
  if (request === limit) return undefined;
  if (limit === undefined) {
    return allowsOvercommit(name)
      ? undefined
      : `${name} cannot be overcommitted, so its request needs an equal entry in limits.`;
  }
  const asked = amountOf(request);
  const most = amountOf(limit);
  if (asked === undefined || most === undefined || asked === most) return undefined;
  const amounts = `The request for ${name}, ${showValue(request)},`;
  if (!allowsOvercommit(name)) {
    return `${amounts} must equal its entry in limits, ${showValue(limit)}: it cannot be overcommitted.`;
  }
  return roundUp(asked, MILLI) > roundUp(most, MILLI)
    ? `${amounts} is above its entry in limits, ${showValue(limit)}.`
    : undefined;
}

const requestsWithinLimits: Check<JsonMap> = ({ requests, limits }, at) => {
  if (!isMap(requests)) return;
  for (const name in requests) {
    const fault = requestFault(name, requests[name], own(mapAt(limits), name));
    if (fault) at.report(fault, 'requests', name);
  }
};

const hugePages: Check<JsonMap> = ({ requests, limits }, at) => {
  const amounts = mapAt(limits);
  for (const name in amounts) {
    if (!name.startsWith(HUGE_PAGES)) continue;
    const pageSize = amountOf(name.slice(HUGE_PAGES.length)) ?? 0n;
    if (pageSize <= 0n || (amountOf(amounts[name]) ?? 0n) % pageSize !== 0n) {
      at.report(`The amount of ${name} must be a whole number of pages.`, 'limits', name);
    }
    const { cpu, memory } = { ...mapAt(requests), ...amounts };
    if (cpu === undefined && memory === undefined) {
      at.report('Huge pages need cpu or memory beside them.', 'limits', name);
    }
  }
};

const claimKey = (claim: Json): string =>
  [stringAt(claim, 'name'), stringAt(claim, 'request')].filter(Boolean).join('/');

export const resources = fields(
  {
    limits: resourceList,
    requests: resourceList,
    claims: each(fields({ name: required(), request: dnsLabel }), distinct('name', claimKey)),
  },
  requestsWithinLimits,
  hugePages,
);

const podResourceList = entries(
  text('resource', (name) =>
    /^(cpu$|memory$|hugepages-)/.test(name)
      ? undefined
      : 'cannot be set for a whole pod; only cpu, memory and huge pages can',
  ),
  nonNegativeAmount,
);

export const podResources = fields({ limits: podResourceList, requests: podResourceList }, requestsWithinLimits);
