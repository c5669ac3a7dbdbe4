// Engine runtimes: sidecars that a ClusterEngineRuntimeProfile adds to a role's pods.
// Follows rbg v0.8.0-alpha.5, pkg/discovery/sidecar_builder.go.
import { type FieldPath, formatPath } from '../../../lib/field-path';
import type { Resource, Rule, View } from '../../../lib/function';
import { isMap, type Json, type JsonMap, listAt, mapAt, stringAt, valueAt, withoutKeys } from '../../../lib/json';
import { describe } from '../../../lib/kubernetes/identity';
import { podTemplateSchema } from '../../../lib/schema/built-in';
import { isRefusal } from '../../../lib/schema/fault';
import { applySchema } from '../../../lib/schema/walker';
import { didYouMean, listInWords } from '../../../lib/text';
import { RUNTIME_PROFILE } from '../spec/api';
import type { Field } from '../spec/field';
import type { Role } from '../spec/role';
import { RULES } from '../spec/rules';

const LISTS = ['initContainers', 'containers', 'volumes'];
const UPDATE_STRATEGY = 'updateStrategy';
const FIELDS = [...LISTS, UPDATE_STRATEGY];
const APPENDED = ['args', 'env'];

export interface Runtime {
  readonly profile: Resource;
  /** The profile's spec, with what the role appends to its containers. */
  readonly spec: JsonMap;
}

export function readRuntimes(role: Role, view: View): Runtime[] {
  return role.field.at('engineRuntimes').elements.flatMap((entry) => {
    const name = entry.at('profileName').text ?? '';
    const profile = view.sources.get(RUNTIME_PROFILE, name) ?? view.context.get(RUNTIME_PROFILE, name);
    if (profile) {
      checkProfile(profile, entry, role);
      return { profile, spec: withOverrides(mapAt(profile.object.spec), entry, role) };
    }
    const known = [...view.sources.list(RUNTIME_PROFILE), ...view.context.list(RUNTIME_PROFILE)].map(
      (each) => each.name,
    );
    const advice = didYouMean(name, known) || " Add it, or pass the cluster's copy with --context.";
    const message = `there is no ${RUNTIME_PROFILE.kind} "${name}".${advice}`;
    role.report(RULES.missingProfile, entry.at('profileName'), message);
    return [];
  });
}

function checkProfile(profile: Resource, entry: Field, role: Role): void {
  const { spec = null } = profile.object;
  const report = (rule: Rule, path: FieldPath, message: string): void =>
    role.report(rule, entry, `${describe(profile)}, ${formatPath(path)}: ${message}`, { on: profile, path });
  const unknown = Object.keys(mapAt(spec)).filter((key) => !FIELDS.includes(key));
  for (const key of unknown) {
    const advice = didYouMean(key, FIELDS) || ` It has only ${listInWords(FIELDS)}.`;
    report(RULES.podField, ['spec', key], `A profile has no field "${key}".${advice}`);
  }
  const podSpec = isMap(spec) ? withoutKeys(spec, [UPDATE_STRATEGY, ...unknown]) : spec;
  const { faults } = applySchema(podTemplateSchema(), { spec: podSpec }, { builtIn: true });
  // What the server would store all the same is for `validate` to warn of, on the workload.
  for (const { kind, path, message } of faults.filter(isRefusal)) {
    report(kind === 'type' ? RULES.invalidSpec : RULES.podField, path, message);
  }
}

function withOverrides(spec: JsonMap, entry: Field, { report }: Role): JsonMap {
  const containers = [...listAt(spec.containers)];
  if (entry.at('injectContainers', 0).isSet) {
    report(RULES.noEffect, entry.at('injectContainers'), 'injectContainers has no effect.');
  }
  for (const override of entry.at('containers').elements) {
    const name = override.at('name').text ?? '';
    const index = containers.findIndex((container) => stringAt(container, 'name') === name);
    if (index < 0) {
      report(RULES.ignored, override, `the runtime profile has no container "${name}", so this entry is ignored.`);
      continue;
    }
    const unread = Object.keys(override.map).find((key) => key !== 'name' && !APPENDED.includes(key));
    if (unread) {
      report(RULES.noEffect, override.at(unread), `${unread} has no effect; only args and env reach the sidecar.`);
    }
    containers[index] = APPENDED.reduce(
      (container, key) => appended(container, key, listAt(override.value, key)),
      mapAt(containers[index]),
    );
  }
  return { ...spec, containers };
}

function appended(holder: JsonMap, key: string, items: readonly Json[]): JsonMap {
  return items.length === 0 ? holder : { ...holder, [key]: [...listAt(holder, key), ...items] };
}

export function withRuntime(podSpec: JsonMap, { spec }: Runtime): JsonMap {
  return LISTS.reduce((result, list) => {
    const taken = new Set(listAt(result, list).map((item) => valueAt(item, 'name')));
    return appended(
      result,
      list,
      listAt(spec, list).filter((item) => !taken.has(valueAt(item, 'name'))),
    );
  }, podSpec);
}
