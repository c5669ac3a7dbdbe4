import type { Outcome } from '../../lib/engine/outcome';
import { effectiveNamespace, type Resource } from '../../lib/engine/resource';
import { earlierCopy, type View } from '../../lib/engine/view';
import { isEqual, listAt, stringAt, valueAt } from '../../lib/json';
import { POD_TEMPLATE } from '../../lib/kubernetes/kinds';
import { guardRequest } from './guards';
import { RULES } from './rules';
import type { Settings } from './settings';

const IMMUTABLE_FIELDS = ['podSets', 'provisioningClassName', 'parameters'];

/** precast.dev/skip does not exempt a request: no controller would apply the guards in its place. */
export function checkHandWritten(request: Resource, view: View, settings: Settings, outcome: Outcome): void {
  const { spec } = request.object;
  guardRequest({ on: request, spec, place: (path) => ['spec', ...path] }, settings, outcome);
  for (const [index, set] of listAt(spec, 'podSets').entries()) {
    const name = stringAt(set, 'podTemplateRef', 'name');
    if (!name || view.known.get(POD_TEMPLATE, name, request.namespace)) continue;
    const message = `There is no PodTemplate ${name} in namespace ${effectiveNamespace(request)}, so the autoscaler would fail the request. Add it, or pass it with --context.`;
    outcome.report(RULES.missingTemplate, request, ['spec', 'podSets', index, 'podTemplateRef', 'name'], message);
  }
  const earlier = earlierCopy(view, request);
  if (!earlier) return;
  for (const field of IMMUTABLE_FIELDS) {
    if (isEqual(valueAt(spec, field) ?? {}, valueAt(earlier.object, 'spec', field) ?? {})) continue;
    const message = `${field} cannot change once a request exists. Restore it, or give the request a new name.`;
    outcome.report(RULES.immutable, request, ['spec', field], message);
  }
}
