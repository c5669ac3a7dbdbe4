// From a role's template, variables and patches to its pod templates.
import type { Budget } from '../../../lib/go-template/limits';
import {
  describeType,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  type MutableMap,
  setOwn,
} from '../../../lib/json';
import { dnsLabelFault } from '../../../lib/kubernetes/names';
import { podTemplateSchema } from '../../../lib/schema/built-in';
import { didYouMean } from '../../../lib/text';
import type { Field } from '../spec/field';
import { byName } from '../spec/names';
import type { GroupReporter } from '../spec/reporter';
import type { PodPart, Role } from '../spec/role';
import { RULES } from '../spec/rules';
import { type Compiler, type Dialect, type Fault, Pass } from './pass';
import { applyPatch } from './patches';
import { PodWalk } from './pod-walk';
import { renderText } from './text-form';

/** What the roles of one group or set share. */
export interface Rendering {
  /** Undefined for a template that was refused. */
  readonly templates: ReadonlyMap<string, Field | undefined>;
  readonly compiler: Compiler;
  readonly budget: Budget;
}

export interface RenderedPod {
  readonly part: PodPart;
  readonly template: JsonMap;
  readonly origin: Field;
  readonly patches: readonly Field[];
  readonly variables: Variables;
}

/** What a role's pods start from. */
interface Basis {
  readonly origin: Field;
  readonly label: string;
  readonly dialect: Dialect | undefined;
  /** Whatever may have `vars` beside the patches, weakest first. */
  readonly holders: readonly Field[];
}

interface Variable {
  /** Null unsets what a weaker layer set. */
  readonly field: Field;
  /** As the user would look for it: `templateRef.vars`. */
  readonly layer: string;
}

type Variables = ReadonlyMap<string, Variable>;

export function startRendering(spec: Field, compiler: Compiler, reporter: GroupReporter): Rendering {
  const entries = [...byName(spec.at('roleTemplates'), 'template', reporter)];
  const templates = new Map(
    entries.map(([name, entry]) => [name, isUsable(name, entry, reporter) ? entry : undefined]),
  );
  return { templates, compiler, budget: compiler.allowance.budgetFor(spec.map) };
}

function isUsable(name: string, entry: Field, reporter: GroupReporter): boolean {
  const nameFault = dnsLabelFault(name);
  if (nameFault) reporter.report(RULES.invalidName, entry.at('name'), `The template name "${name}" ${nameFault}.`);
  const { value } = entry.at('template');
  if (typeof value === 'string' || hasContainers(value)) return true;
  const fault = isMap(value)
    ? 'has no container; list one in spec.containers'
    : `must be a map or a text, not ${describeType(value)}`;
  reporter.report(RULES.template, entry.at('template'), `The template "${name}" ${fault}.`);
  return false;
}

function hasContainers(pod: Json | undefined): boolean {
  return listAt(pod, 'spec', 'containers').length > 0;
}

/** Empty if a pod template cannot be made, which has been reported. */
export function renderPods(role: Role, { templates, compiler, budget }: Rendering): RenderedPod[] {
  const shared = role.templateRef.isSet ? [role.patch] : [];
  const parts: [PodPart, Field[]][] =
    role.kind === 'LeaderWorkerSet'
      ? [
          ['leader', [...shared, role.leaderPatch]],
          ['worker', [...shared, role.workerPatch]],
        ]
      : [['pod', shared]];
  const basis = basisOf(
    role,
    parts.flatMap(([, patches]) => patches),
    templates,
  );
  if (!basis) return [];
  const startFrom = starter(basis);
  const made = parts.map(([part, fields]) => {
    const patches = fields.filter(({ isSet }) => isSet);
    const variables = layeredVariables(basis.dialect ? [...basis.holders, ...patches] : []);
    const pass = new Pass({ dialect: basis.dialect, values: valuesOf(variables), compiler, budget });
    // A spent budget has been reported by the pod that spent it.
    const template = budget.isSpent ? {} : podTemplate(basis, startFrom(pass), patches, pass);
    return { pass, pod: { part, template, origin: basis.origin, patches, variables } };
  });
  reportFaults(
    role,
    made.map(({ pass }) => pass.faults),
  );
  return made.some(({ pass }) => pass.hasFailed()) ? [] : made.map(({ pod }) => pod);
}

function basisOf(role: Role, patches: readonly Field[], templates: Rendering['templates']): Basis | undefined {
  const hasVariables = (holder: Field): boolean => holder.at('vars').isSet;
  if (role.template.isSet) {
    return {
      origin: role.template,
      label: 'its template',
      dialect: patches.some(hasVariables) ? 'go' : undefined,
      holders: [],
    };
  }
  const name = role.templateRef.at('name').text ?? '';
  if (!templates.has(name)) {
    const advice = didYouMean(name, templates.keys()) || ' Add it to roleTemplates.';
    const message = `templateRef names the unknown template "${name}".${advice}`;
    role.report(RULES.unknownTemplate, role.templateRef.at('name'), message);
  }
  const entry = templates.get(name);
  if (!entry) return undefined;
  const engine = entry.at('engine').text as Dialect | 'none';
  const holders = [entry, role.templateRef];
  const unread = engine === 'none' ? [...holders, ...patches].find(hasVariables) : undefined;
  if (unread) {
    role.report(RULES.ignored, unread.at('vars'), `vars are ignored, because template "${name}" has engine: none.`);
  }
  return {
    origin: entry.at('template'),
    label: `template "${name}"`,
    dialect: engine === 'none' ? undefined : engine,
    holders,
  };
}

/** Makes the function that gives a pod before its patches. A leader and a worker with the same values share it. */
function starter(basis: Basis): (pass: Pass) => JsonMap {
  let sound: { readonly values: JsonMap; readonly pod: JsonMap; readonly steps: number } | undefined;
  return (pass) => {
    const { values, budget } = pass.options;
    if (sound && isSame(sound.values, values) && budget.covers(sound.steps)) {
      budget.spend(sound.steps);
      return sound.pod;
    }
    const before = budget.steps;
    const pod = unpatchedPod(basis, pass);
    if (pass.faults.length === 0) sound = { values, pod, steps: budget.steps - before };
    return pod;
  };
}

/** The very same values, since a template can tell the order of a map's keys. */
function isSame(a: JsonMap, b: JsonMap): boolean {
  const [ours, theirs] = [Object.keys(a), Object.keys(b)];
  return ours.length === theirs.length && ours.every((name, i) => name === theirs[i] && a[name] === b[name]);
}

function unpatchedPod({ origin, label, dialect }: Basis, pass: Pass): JsonMap {
  const reportFault = pass.reporterFor(origin, label);
  const pod = mapAt(
    origin.text === undefined
      ? new PodWalk(pass, reportFault, false).walk(origin.map, podTemplateSchema(), dialect ? 'template' : 'written')
      : renderText(origin.text, pass, reportFault),
  );
  if (origin.text !== undefined && !pass.hasFailed() && !hasContainers(pod)) {
    reportFault(RULES.template, [], 'the text gives no container; list one in spec.containers.');
  }
  return pod;
}

function podTemplate({ origin, label }: Basis, unpatched: JsonMap, patches: readonly Field[], pass: Pass): JsonMap {
  let pod = unpatched;
  for (const patch of patches) if (!pass.options.budget.isSpent) pod = applyPatch(pod, patch, pass);
  if (!pass.hasFailed() && !hasContainers(pod)) {
    const reportFault = pass.reporterFor(origin, label);
    reportFault(RULES.template, [], 'the finished pod has no container; list one in spec.containers.');
  }
  return pod;
}

/** A fault that only the leader or only the worker has says so. */
function reportFaults(role: Role, faultsOfPods: readonly (readonly Fault[])[]): void {
  const keyOf = ({ path, lineOffset, message }: Fault): string => [...path, lineOffset, message].join('\n');
  const keysOfPods = faultsOfPods.map((faults) => new Set(faults.map(keyOf)));
  faultsOfPods.forEach((faults, index) => {
    const part = index === 0 ? 'leader' : 'worker';
    for (const fault of faults) {
      const isShared = keysOfPods.every((keys) => keys.has(keyOf(fault)));
      role.report(fault.rule, fault, isShared ? fault.message : `for the ${part}, ${fault.message}`);
    }
  });
}

/** The `vars` of each holder, weakest first, by top-level name. */
function layeredVariables(holders: readonly Field[]): Variables {
  const variables = new Map<string, Variable>();
  for (const holder of holders) {
    const vars = holder.at('vars');
    const layer = holder.isElement ? `roleTemplates[${holder.key}].vars` : `${holder.key}.vars`;
    for (const name of Object.keys(vars.map)) variables.set(name, { field: vars.at(name), layer });
  }
  return variables;
}

function valuesOf(variables: Variables): JsonMap {
  const values: MutableMap = {};
  variables.forEach(({ field }, name) => setOwn(values, name, field.value));
  return values;
}
