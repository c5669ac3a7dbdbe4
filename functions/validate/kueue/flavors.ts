// What Kueue asks of a ResourceFlavor and a Topology.
// Follows Kueue v0.20.0-devel, pkg/webhooks/resourceflavor_webhook.go.
import type { FieldPath } from '../../../lib/field-path';
import {
  entriesOf,
  isEqual,
  isList,
  isMap,
  type JsonMap,
  listAt,
  mapAt,
  showValue,
  stringAt,
  valueAt,
} from '../../../lib/json';
import { labelValueFault, qualifiedNameFault } from '../../../lib/kubernetes/names';
import { listInWords } from '../../../lib/text';
import type { Judgement } from './judgement';
import { KUEUE_RULES as RULES } from './rules';

const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
const NO_KEY = 'A toleration with no key needs the operator Exists.';
const HOSTNAME = 'kubernetes.io/hostname';

export function checkFlavor(judgement: Judgement): void {
  const { resource, spec, earlier, reportForCrd, reportChangeForCrd } = judgement;
  const labels = entriesOf(mapAt(spec, 'nodeLabels')).filter(([, value]) => value !== null);
  for (const [key, value] of labels) {
    const path = ['spec', 'nodeLabels', key];
    checkSyntax(judgement, path, 'key', key);
    checkSyntax(judgement, path, 'value', stringAt(value));
  }
  if (typeof spec.topologyName === 'string' && labels.length === 0) {
    const message = 'A flavor with a topologyName needs at least one entry in nodeLabels, to select its nodes.';
    reportForCrd(RULES.flavor, ['spec', 'nodeLabels'], message);
  }
  checkTaints(judgement);
  listAt(spec, 'tolerations').forEach((toleration, index) => {
    if (isMap(toleration)) checkToleration(judgement, toleration, ['spec', 'tolerations', index]);
  });
  const topology = stringAt(earlier?.object, 'spec', 'topologyName');
  // The server runs no rule of `spec` on an object that has none.
  if (topology !== undefined && spec.topologyName !== topology && isMap(resource.object.spec)) {
    const message = `topologyName is immutable once set, and was "${topology}". Restore it, or make a new ResourceFlavor.`;
    reportChangeForCrd(RULES.immutable, ['spec', 'topologyName'], message);
  }
}

function checkSyntax({ report }: Judgement, path: FieldPath, part: 'key' | 'value', text: string | undefined): void {
  const fault = text === undefined ? undefined : (part === 'key' ? qualifiedNameFault : labelValueFault)(text);
  if (fault) report(RULES.flavor, path, `The ${part} ${showValue(text)} ${fault}.`);
}

function checkEffect({ reportForCrd }: Judgement, { effect }: JsonMap, path: FieldPath): void {
  if (typeof effect !== 'string' || EFFECTS.includes(effect)) return;
  reportForCrd(RULES.flavor, [...path, 'effect'], `The effect "${effect}" must be ${listInWords(EFFECTS, 'or')}.`);
}

function checkTaints(judgement: Judgement): void {
  const seen = new Set<string>();
  listAt(judgement.spec, 'nodeTaints').forEach((taint, index) => {
    const path = ['spec', 'nodeTaints', index];
    const key = stringAt(taint, 'key');
    checkSyntax(judgement, [...path, 'key'], 'key', key);
    checkSyntax(judgement, [...path, 'value'], 'value', stringAt(taint, 'value'));
    checkEffect(judgement, mapAt(taint), path);
    if (key === undefined) return;
    const identity = `${key}:${stringAt(taint, 'effect') ?? ''}`;
    if (seen.has(identity)) {
      judgement.report(RULES.flavor, path, `Duplicate taint ${identity}; keep one for each key and effect.`);
    }
    seen.add(identity);
  });
}

function checkToleration(judgement: Judgement, toleration: JsonMap, path: FieldPath): void {
  const { key, operator, value, effect, tolerationSeconds } = toleration;
  const refuse = (field: string, message: string): void =>
    judgement.reportForCrd(RULES.flavor, [...path, field], message);
  if (key !== '') checkSyntax(judgement, [...path, 'key'], 'key', stringAt(key));
  checkEffect(judgement, toleration, path);
  if (operator != null && operator !== 'Equal' && operator !== 'Exists') {
    refuse('operator', `The operator ${showValue(operator)} must be Equal or Exists.`);
  } else if (key == null && operator !== 'Exists') {
    refuse('operator', NO_KEY);
  } else if (key === '' && operator !== 'Exists') {
    // The CRD's rule takes an empty key for a key. The webhook does not.
    judgement.report(RULES.flavor, [...path, 'operator'], NO_KEY);
  }
  if (operator === 'Exists' && value != null) refuse('value', 'The operator Exists takes no value; remove it.');
  if (tolerationSeconds != null && effect !== 'NoExecute') {
    refuse('tolerationSeconds', 'tolerationSeconds needs the effect NoExecute.');
  }
}

export function checkTopology({ resource, spec, earlier, reportForCrd, reportChangeForCrd }: Judgement): void {
  const path = ['spec', 'levels'];
  const labelsIn = (object: JsonMap): string[] =>
    listAt(object, ...path).map((level) => stringAt(level, 'nodeLabel') ?? '');
  const levels = labelsIn(resource.object);
  const seen = new Set<string>();
  levels.forEach((label, index) => {
    if (label !== '' && seen.has(label)) {
      reportForCrd(RULES.topologyLevels, [...path, index], `Duplicate level ${label}; each must be unique.`);
    } else if (label === HOSTNAME && levels.at(-1) !== HOSTNAME) {
      const message = `${HOSTNAME} must be the last level. List them from the widest to the narrowest.`;
      reportForCrd(RULES.topologyLevels, [...path, index], message);
    }
    seen.add(label);
  });
  if (!earlier || !isList(spec.levels) || !isList(valueAt(earlier.object, ...path))) return;
  const before = labelsIn(earlier.object);
  const mayChange = resource.version !== 'v1beta1' && levels.at(-1) === HOSTNAME && before.at(-1) === HOSTNAME;
  if (mayChange || isEqual(levels, before)) return;
  const message = `levels is immutable (but in v1beta2, between lists that end in ${HOSTNAME}), and was ${listInWords(before)}. Restore it, or make a new Topology.`;
  reportChangeForCrd(RULES.immutable, path, message);
}
