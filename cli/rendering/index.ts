// The work that every command with a PATH shares: read, plan, run.
import { planRun } from '../../functions/plan';
import { findingOf, hasErrors, inStableOrder } from '../../lib/engine/finding';
import { underPolicy } from '../../lib/engine/reporter';
import { INPUT_RULES } from '../../lib/engine/rules';
import { renderBase, runAgainstBase } from './base';
import { staleOutputIn } from './input-warnings';
import type { Rendering, RenderRequest } from './request';
import { readContext, readInput } from './steps';

export function renderRequest(request: RenderRequest): Rendering {
  const input = readInput(request);
  const context = readContext(request);
  const base = renderBase(request, context.manifests);
  const { plan, faults = [] } = planRun(input.settings, request);
  const read = [...input.findings, ...context.findings, ...base.findings, ...faults];
  const isBroken = hasErrors(read);
  if (input.manifests.length === 0 && !hasErrors(input.findings)) {
    const message = `No manifest was found in ${request.paths.join(', ')}. Check the path, and what .krmignore lists.`;
    read.push(findingOf(INPUT_RULES.empty, message));
  }
  // Judging what is left of a broken input would only raise false alarms.
  if (!plan || isBroken) return { findings: inStableOrder(read), objects: [], base: base.rendering };
  const { rendering, notes } = runAgainstBase({ request, input, context: context.manifests, plan }, base);
  const stale = staleOutputIn(input.manifests, rendering.run);
  const findings = inStableOrder(underPolicy(read.concat(notes, stale), plan).concat(rendering.findings));
  return { ...rendering, findings, base: base.rendering };
}
