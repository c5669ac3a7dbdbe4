// What `precast explain` says about a workload.
import type { Fact } from '../../lib/engine/outcome';
import type { Resource } from '../../lib/engine/resource';
import { showValue } from '../../lib/json';
import { compareText } from '../../lib/text';
import type { Field } from './field';
import type { PlannedRole } from './planned-role';
import type { RenderedPod } from './templates/rendering';

const VALUE_WIDTH = 200;

type Line = readonly [text: string, field: Field];

export function roleFacts({ role, pods, runtimes }: PlannedRole, source: Resource): Fact[] {
  const template = role.templateRef.at('name').text;
  const lines: Line[] = [
    [`Role "${role.name}"${role.isStandIn ? `, whose RoleInstanceSet becomes a ${role.kind}` : ''}.`, role.field],
    ...pods.slice(0, 1).map((pod): Line => [template ? `Template "${template}".` : 'An inline template.', pod.origin]),
    ...variableLines(pods),
    ...[...new Set(pods.flatMap(({ patches }) => patches))].map((patch): Line => [`Patched by ${patch.key}.`, patch]),
  ];
  return [
    ...lines.map(([text, { path }]) => ({ text, site: { on: source, path } })),
    ...runtimes.map(({ profile }) => ({ text: `Runtime profile "${profile.name}".`, site: { on: profile } })),
  ];
}

/** A variable that leader and worker share is listed once. */
function variableLines(pods: readonly RenderedPod[]): Line[] {
  const lines = pods.flatMap(({ part, variables }, index) =>
    [...variables].flatMap(([name, { field, layer }]): Line[] => {
      const isShared = pods.every((other) => other.variables.get(name)?.layer === layer);
      const state = field.isSet ? `= ${showValue(field.value, VALUE_WIDTH)}, set` : 'is unset';
      return isShared && index > 0
        ? []
        : [[`Variable ${name} ${state} by ${layer}${isShared ? '' : `, for the ${part}`}.`, field]];
    }),
  );
  return lines.sort(([a], [b]) => compareText(a, b));
}
