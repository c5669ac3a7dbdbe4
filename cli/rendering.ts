// The work that every command with a PATH shares: read, plan, run.
import { planRun, type WrittenSettings } from '../functions/plan';
import { inApplyOrder } from '../lib/engine/apply-order';
import { type Diagnostic, hasErrors, inStableOrder } from '../lib/engine/diagnostic';
import { appliedIn, type Plan, runEngine } from '../lib/engine/engine';
import { INPUT_RULES } from '../lib/engine/engine-rules';
import type { Manifest } from '../lib/engine/manifest';
import { underPolicy } from '../lib/engine/reporter';
import { type Base, runAgainst } from './base/baseline';
import { withBaseRequest } from './base/request';
import { Collector } from './input/collector';
import { staleOutputIn, warnOfKptPipeline } from './input/passed-over';
import { readPaths, readSettingsFile } from './input/paths';
import { Workspace } from './input/workspace';
import type { Rendering, Request } from './job';
import { finishBuild } from './kustomize/finish';
import type { Kustomization } from './kustomize/kustomization';

interface Input {
  readonly collector: Collector;
  readonly built: readonly Kustomization[];
  readonly settings: WrittenSettings | undefined;
}

export function renderRequest(request: Request): Rendering {
  const { collector, built, settings } = readInput(request);
  const context = readContext(request);
  const base = withBaseRequest(request, context, (earlier) => renderBase(earlier, context.manifests));
  const { plan, faults = [] } = planRun(settings, request);
  if (collector.manifests.length === 0 && !hasErrors(collector.diagnostics)) {
    const message = `No manifest was found in ${request.paths.join(', ')}. Check the path, and what .krmignore lists.`;
    collector.report(INPUT_RULES.empty, message);
  }
  const read = collector.diagnostics.concat(context.diagnostics, faults);
  // Judging what is left of a broken input would only raise false alarms.
  if (!plan || hasErrors(read.filter(({ rule }) => rule !== INPUT_RULES.empty.id))) {
    return { diagnostics: inStableOrder(read), objects: [], base };
  }
  const { rendering, notes } = runAgainst(base, request.base ?? '', (earlier) =>
    runPlan(collector.manifests.concat(context.manifests, earlier), plan, request, built),
  );
  const stale = staleOutputIn(collector.manifests, rendering.run);
  const diagnostics = inStableOrder(underPolicy(read.concat(notes, stale), plan).concat(rendering.diagnostics));
  return { ...rendering, diagnostics, base };
}

function readInput(request: Request): Input {
  const { exclude = [], context = [], config = [], base = [] } = request;
  const workspace = new Workspace({ ...request, exclude: exclude.concat(context, config, base) });
  const collector = new Collector();
  const { wired, built } = readPaths(request.paths, workspace, collector, request);
  if (request.config !== undefined) {
    return { collector, built, settings: readSettingsFile(request.config, workspace, collector) };
  }
  if (wired.length === 0 && request.only === undefined) {
    for (const path of request.paths) warnOfKptPipeline(workspace.resolve(path), workspace, collector);
  }
  // As under kustomize itself, the transformer wins over an item.
  return { collector, built, settings: collector.theSettings(wired.length > 0 ? wired : collector.settings) };
}

function readContext(request: Request): Collector {
  const { context = [], schemas = [] } = request;
  const collector = new Collector('context');
  readPaths([...context, ...schemas], new Workspace({ ...request, out: undefined }), collector, request);
  return collector;
}

/** A fault in the previous revision must not block the change that mends it, so this renders what it can. */
function renderBase(request: Request, context: readonly Manifest[]): Base {
  const { collector, built, settings } = readInput(request);
  const planning = planRun(settings, request);
  const plan = planning.plan ?? planRun(undefined, { only: request.only }).plan;
  const read = collector.diagnostics.concat(planning.faults ?? []);
  if (!plan) return { diagnostics: read, objects: [], judged: () => read };
  const steps = plan.steps.filter((step) => !step.function.judgesOnly);
  const manifests = collector.manifests.concat(context);
  const rendering = runPlan(manifests, { ...plan, steps, strict: false }, request, built);
  const judged = (): readonly Diagnostic[] => runEngine(manifests, { ...plan, strict: false }, request).diagnostics;
  return { ...rendering, diagnostics: inStableOrder(read.concat(rendering.diagnostics)), judged };
}

function runPlan(
  manifests: readonly Manifest[],
  plan: Plan,
  request: Request,
  built: readonly Kustomization[],
): Rendering {
  const { namespace, onProgress } = request;
  const run = runEngine(manifests, plan, { namespace, onStep: (name) => onProgress?.(`running ${name}`) });
  const faults = new Collector();
  const objects = finishBuild(appliedIn(run), built, new Workspace(request), faults);
  return { diagnostics: run.diagnostics.concat(faults.diagnostics), objects: inApplyOrder(objects), run, plan };
}
