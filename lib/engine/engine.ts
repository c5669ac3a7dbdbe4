import { Scopes } from '../kubernetes/scope';
import { isLocalConfig } from './annotations';
import { assemble, type Entry } from './assemble';
import { converge, type Step } from './converge';
import type { Diagnostic } from './diagnostic';
import type { PrecastFunction } from './function';
import { Identities } from './identity';
import { Intake } from './intake';
import type { Manifest } from './manifest';
import { Provenance, type SettingsOrigin } from './provenance';
import { type Policy, Reporter } from './reporter';
import { strayMarks } from './stray-marks';
import type { View } from './view';

/** What to run, and how to judge the findings. */
export interface Plan extends Policy {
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

export interface Run {
  /** Every object that leaves, `context` and `base` included: the input's order, then the new ones. */
  readonly entries: readonly Entry[];
  readonly diagnostics: readonly Diagnostic[];
  /** The final objects, indexed. */
  readonly view: View;
  /** The objects as a function saw them: without its own output and edits. */
  readonly viewOf: (step: Step) => View;
  readonly provenance: Provenance;
}

/** Runs the functions over the manifests until they settle. It reads and writes nothing. */
export function runEngine(manifests: readonly Manifest[], plan: Plan, { namespace, onStep }: RunOptions = {}): Run {
  const identities = new Identities(new Scopes(manifests.map(({ object }) => object)), namespace);
  const running = plan.steps.map((step) => step.function);
  const intake = new Intake(manifests, identities, { running, all: plan.catalogue });

  const settled = converge(intake, plan.steps, onStep);
  const contributions = new Map([...settled.contributions].map(([step, latest]) => [step.function.name, latest]));
  const { entries, items, clashes } = assemble(intake, contributions);

  const provenance = new Provenance(intake, items, plan.settingsOrigin);
  const reporter = new Reporter(provenance, plan);
  for (const entry of items.values()) reporter.readOverrides(entry);
  const resources = Array.from(items.values(), ({ resource }) => resource);
  for (const finding of strayMarks(resources, plan.catalogue)) reporter.report(finding);
  for (const finding of settled.loop ? [settled.loop] : clashes) reporter.report(finding);
  for (const [name, { findings }] of contributions) for (const finding of findings) reporter.report(finding, name);
  const { view, views } = settled;
  const diagnostics = intake.diagnostics.concat(reporter.diagnostics);
  return { entries, diagnostics, view, viewOf: (step) => views.get(step) ?? view, provenance };
}

/** The entries that are to be applied. */
export function appliedIn(run: Run | undefined): Entry[] {
  return run?.entries.filter(({ resource, object }) => resource.role === 'item' && !isLocalConfig(object)) ?? [];
}
