import type { PrecastFunction, View } from '../function';
import { isLocalConfig } from './annotations';
import { assemble, type OutputObject } from './assemble';
import { converge, type Step } from './converge';
import type { Finding } from './finding';
import { Identities } from './identities';
import { Intake, strayMarks } from './intake';
import type { Manifest } from './manifest';
import { Provenance, type SettingsOrigin } from './provenance';
import { type Policy, Reporter } from './reporter';

/** What to run, and how to judge the findings. */
export interface RunPlan extends Policy {
  readonly steps: readonly Step[];
  /** Every function there is, whether or not it runs. */
  readonly catalogue: readonly PrecastFunction[];
  readonly settingsOrigin: SettingsOrigin;
}

export interface RunOptions {
  /** For namespaced objects that have none. */
  readonly namespace?: string;
  /** Called before each function runs. */
  readonly onStep?: (name: string) => void;
}

export interface EngineRun {
  /** Every object that leaves, `context` and `base` included: the input's order, then the new ones. */
  readonly objects: readonly OutputObject[];
  readonly findings: readonly Finding[];
  /** The final objects, indexed. */
  readonly view: View;
  /** The objects as a function saw them: without its own output and edits. */
  readonly viewOf: (step: Step) => View;
  readonly provenance: Provenance;
}

/** Runs the functions over the manifests until they settle. It reads and writes nothing. */
export function runEngine(manifests: readonly Manifest[], plan: RunPlan, options: RunOptions = {}): EngineRun {
  const written = manifests.map(({ object }) => object);
  const running = plan.steps.map((step) => step.function);
  const intake = new Intake(manifests, new Identities(written, options.namespace), { running, all: plan.catalogue });

  const settled = converge(intake, plan.steps, options.onStep);
  const { contributions, view, views } = settled;
  const { objects, items, clashes } = assemble(intake, contributions);

  const provenance = new Provenance(intake, items, plan.settingsOrigin);
  const reporter = new Reporter(provenance, plan);
  for (const output of items.values()) reporter.readOverrides(output);
  const resources = Array.from(items.values(), ({ resource }) => resource);
  for (const finding of strayMarks(resources, plan.catalogue)) reporter.report(finding);
  for (const finding of settled.loop ? [settled.loop] : clashes) reporter.report(finding);
  for (const [name, { findings }] of contributions) for (const finding of findings) reporter.report(finding, name);
  const findings = intake.findings.concat(reporter.findings);
  return { objects, findings, view, viewOf: (step) => views.get(step) ?? view, provenance };
}

/** The objects that are to be applied. */
export function appliedIn(run: EngineRun | undefined): OutputObject[] {
  return run?.objects.filter(({ resource, object }) => resource.role === 'item' && !isLocalConfig(object)) ?? [];
}
