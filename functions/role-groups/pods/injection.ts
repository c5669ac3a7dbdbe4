// What the controller adds to a role's pod template. Follows rbg v0.8.0-alpha.5, pkg/discovery/injector.go.
import { entriesOf, type JsonMap, listAt, mapAt, own, stringAt, withValue } from '../../../lib/json';
import { isExtendedResource } from '../../../lib/kubernetes/names';
import { labelsOf, withAnnotations } from '../../../lib/kubernetes/object';
import { COMPONENT_LABEL, GROUP_NAME_LABEL, GROUP_UID_LABEL, ROLE_NAME_LABEL } from '../spec/api';
import { type Gang, gangMarks } from '../spec/gang';
import type { Group } from '../spec/group';
import { isStateful, type Role } from '../spec/role';
import { RULES } from '../spec/rules';
import type { RenderedPod } from '../templates/rendering';
import { withDiscoveryMount, withDiscoveryVolume } from './discovery';
import { injectedEnv, withEnv } from './env';
import { type Runtime, withRuntime } from './runtimes';
import { withExclusiveTopology } from './topology';

/** A role with all that its pods are made from, whichever group of a set they belong to. */
export interface PlannedRole {
  readonly role: Role;
  /** One pod template, or a leader's and a worker's: rendered and patched, with nothing injected yet. */
  readonly pods: readonly RenderedPod[];
  readonly runtimes: readonly Runtime[];
}

/** Where and with whom the pods of a group are scheduled. */
export interface Placement {
  readonly gang: Gang | undefined;
  readonly topologyKey: string | undefined;
}

export function commonLabels(group: Group, role: Role): JsonMap {
  return { [GROUP_NAME_LABEL]: group.name, [GROUP_UID_LABEL]: group.uid, [ROLE_NAME_LABEL]: role.name };
}

export function finishedPod(pod: RenderedPod, planned: PlannedRole, group: Group, plan: Placement): JsonMap {
  const { role } = planned;
  const { metadata, ...rest } = pod.template;
  const injected = { metadata: mapAt(metadata), ...rest, spec: finishedSpec(pod, planned, group) };
  const placed = plan.topologyKey === undefined ? injected : withExclusiveTopology(injected, plan.topologyKey, group);
  const { labels, annotations = {} } = gangMarks(plan.gang, group);
  const component = role.isStandIn && pod.part !== 'pod' ? { [COMPONENT_LABEL]: pod.part } : {};
  const allLabels = { ...labelsOf(placed), ...commonLabels(group, role), ...component, ...labels };
  return withAnnotations(withValue(placed, ['metadata', 'labels'], allLabels), annotations);
}

function finishedSpec({ template, part }: RenderedPod, { role, runtimes }: PlannedRole, group: Group): JsonMap {
  let spec = mapAt(template.spec);
  if (isStateful(role)) spec = changeEach(withDiscoveryVolume(spec, group), 'containers', withDiscoveryMount);
  if (part !== 'worker') spec = runtimes.reduce(withRuntime, spec);
  const env = injectedEnv(group, role, part);
  spec = changeEach(spec, 'containers', (container) => withLimits(withEnv(container, env, role), role));
  return changeEach(spec, 'initContainers', (container) => withLimits(container, role));
}

function changeEach(podSpec: JsonMap, list: string, change: (container: JsonMap) => JsonMap): JsonMap {
  const containers = listAt(podSpec, list);
  return containers.length === 0 ? podSpec : { ...podSpec, [list]: containers.map((each) => change(mapAt(each))) };
}

/** An extended resource's limit must equal its request, so there is only one way to fill it in. */
function withLimits(container: JsonMap, { field, report }: Role): JsonMap {
  const limits = mapAt(container, 'resources', 'limits');
  const requests = entriesOf(mapAt(container, 'resources', 'requests'));
  const missing = requests.filter(
    ([name, amount]) => amount !== null && own(limits, name) == null && isExtendedResource(name),
  );
  for (const [name] of missing) {
    const fault = `container "${stringAt(container.name) ?? ''}" requests ${name} with no limit, which Kubernetes refuses`;
    report(RULES.missingLimit, field, `${fault}. The limit was set to the request; write it in the template.`);
  }
  if (missing.length === 0) return container;
  return withValue(container, ['resources', 'limits'], { ...limits, ...Object.fromEntries(missing) });
}
