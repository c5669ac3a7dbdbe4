// The sums behind "never admitted", in words.
import { type Demand, type Shortfall, totalOf } from '../../../lib/kueue/fit';
import { type QuotaNode, showAmount, slotKey } from '../../../lib/kueue/quota';
import type { Workload } from '../../../lib/kueue/workloads';
import { plural } from '../../../lib/text';

const MOST_TERMS = 4;

/** `10 nvidia.com/gpu (1 leader pod x 4 + 3 worker pods x 2)` */
export function describeNeed(demands: readonly Demand[], resource: string, named = demands.length > 1): string {
  const total = `${showAmount(resource, totalOf(demands, resource))} ${resource}`;
  if ((demands.length === 1 && demands[0]?.podSet.needed === 1 && !named) || demands.length > MOST_TERMS) return total;
  const terms = demands.map(({ podSet, perPod }) => {
    return `${plural(podSet.needed, named ? `${podSet.name} pod` : 'pod')} x ${showAmount(resource, perPod.get(resource) ?? 0n)}`;
  });
  return `${total} (${terms.join(' + ')})`;
}

export function describeShortfall(workload: Workload, queue: QuotaNode, flavor: string, shortfall: Shortfall): string {
  const { resource, demands, most } = shortfall;
  const own = queue.quotas.get(slotKey(flavor, resource))?.nominal ?? 0n;
  const sources =
    most > own ? ` (${showAmount(resource, own)} of its own + ${showAmount(resource, most - own)} borrowed)` : '';
  const need = describeNeed(demands, resource, workload.podSets.length > 1);
  return `${workload.unit} needs ${need}; ClusterQueue ${queue.name} can get at most ${showAmount(resource, most)}${sources} of flavor ${flavor}`;
}
