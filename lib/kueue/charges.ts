// From what a pod requests to what it costs in quota. Follows Kueue v0.20.0-devel, pkg/workload/workload.go.
import type { Lookup, Resource } from '../function';
import { type Json, type JsonMap, mapAt, stringAt } from '../json';
import { add, firstOf, type Tally } from '../kubernetes/pod-requests';
import { UNIT } from '../kubernetes/quantity';
import { lazy } from '../lazy';
import { onceForEqual } from '../recurring';
import type { KueueConfig } from './config';
import { claimedDevices, deviceAliases } from './devices';
import { counted } from './quota';
import { exactRequests, type Requests, type Sizing, sizingOf } from './requests';

export interface Cost {
  readonly requested: Requests;
  readonly charged: Requests;
}

/** Makes the function that gives the cost of one pod of a workload. */
export function costReader(
  known: Lookup,
  config: KueueConfig,
  limitRangesOf: (workload: Resource) => readonly Resource[],
): (workload: Resource, podSpec: JsonMap) => Cost {
  const aliases = lazy(() => deviceAliases(known, config));
  const costOf = (sizing: Sizing, devices: Tally): Cost => {
    const requested = exactRequests(sizing, known);
    const kept = [...requested].filter(([name]) => !config.excludedPrefixes.some((prefix) => name.startsWith(prefix)));
    const charged = transformed(new Map(kept), config.transformations);
    for (const [name, alias] of aliases()) {
      const amount = requested.get(name);
      if (!amount) continue;
      charged.delete(name);
      add(charged, new Map([[alias, amount]]));
    }
    add(charged, devices);
    for (const [name, amount] of charged) charged.set(name, counted(name, amount));
    return { requested, charged };
  };
  const withoutDevices = onceForEqual((sizing: Sizing) => costOf(sizing, new Map()));
  return (workload, podSpec) => {
    const sizing = sizingOf(workload, podSpec, limitRangesOf(workload));
    if (podSpec.resourceClaims === undefined) return withoutDevices(sizing);
    return costOf(sizing, claimedDevices(known, config, workload.namespace, podSpec).charged);
  };
}

/** One pass: an output is never the input of another transformation. */
function transformed(requests: Tally, transformations: readonly Json[]): Tally {
  if (transformations.length === 0) return requests;
  const kept = new Map(requests);
  const outputs: Tally = new Map();
  for (const transformation of transformations) {
    const input = stringAt(transformation, 'input') ?? '';
    const amount = requests.get(input);
    if (amount === undefined) continue;
    const multiplier = requests.get(stringAt(transformation, 'multiplyBy') ?? '') ?? UNIT;
    for (const [name, factor] of firstOf([mapAt(transformation, 'outputs')])) {
      outputs.set(name, (outputs.get(name) ?? 0n) + (amount * multiplier * factor) / (UNIT * UNIT));
    }
    if (stringAt(transformation, 'strategy') === 'Replace') kept.delete(input);
  }
  for (const [name, amount] of outputs) if (amount < 0n) outputs.set(name, 0n);
  return add(kept, outputs);
}
