// Reads what a RoleBasedGroup, or every group of a RoleBasedGroupSet, consists of.
import { createHash } from 'node:crypto';
import { entriesOf } from '../../../lib/json';
import { RBG_GROUP } from '../../../lib/kubernetes/kinds';
import { SYNC_WAVE } from '../../../lib/kubernetes/object';
import { EXCLUSIVE_TOPOLOGY, GROUP_SET, OLD_EXCLUSIVE_TOPOLOGY, OLD_PREFIX, PREFIX } from './api';
import type { Field } from './field';
import type { GroupReporter } from './reporter';
import { RULES } from './rules';

const MOST_GROUPS = 10_000;

export interface GroupSpec {
  readonly spec: Field;
  readonly annotations: ReadonlyMap<string, Field>;
  /** One name, or a set's. */
  readonly names: readonly string[];
}

export interface Group {
  readonly name: string;
  readonly namespace: string | undefined;
  readonly uid: string;
}

export function groupNamed(name: string, namespace: string | undefined): Group {
  const uid = createHash('sha1')
    .update(`${namespace ?? 'default'}/${name}`)
    .digest('hex');
  return { name, namespace, uid };
}

/** Works on an unchecked object too. */
export function specOf(root: Field): Field {
  if (root.at('kind').text !== GROUP_SET.kind) return root.at('spec');
  const isV1alpha1 = root.at('apiVersion').text === `${RBG_GROUP}/v1alpha1`;
  return isV1alpha1 ? root.at('spec', 'template') : root.at('spec', 'groupTemplate', 'spec');
}

/** Works on an unchecked object too. */
export function groupNamesOf(root: Field): string[] {
  const name = root.at('metadata', 'name').text ?? '';
  if (root.at('kind').text !== GROUP_SET.kind) return [name];
  const length = Math.min(root.at('spec', 'replicas').number ?? 1, MOST_GROUPS);
  return Array.from({ length }, (_, index) => `${name}-${index}`);
}

export function readGroupSpec(root: Field, reporter: GroupReporter): GroupSpec {
  const replicas = root.at('spec', 'replicas');
  if ((replicas.number ?? 1) > MOST_GROUPS) {
    reporter.report(RULES.limit, replicas, `A set has a limit of ${MOST_GROUPS} groups; split it.`);
  }
  const isSet = reporter.source.kind === GROUP_SET.kind;
  const annotations = isSet ? setAnnotations(root, reporter) : fieldsOf(root.at('metadata', 'annotations'));
  return {
    spec: specOf(root),
    annotations: new Map(annotations.map((each) => [each.key, each])),
    names: groupNamesOf(root),
  };
}

function fieldsOf(map: Field): Field[] {
  return entriesOf(map.map).map(([key]) => map.at(key));
}

/** The annotations that a set gives its groups, weakest first. */
function setAnnotations(root: Field, reporter: GroupReporter): Field[] {
  const isV1alpha1 = reporter.source.version === 'v1alpha1';
  const passedOn = isV1alpha1 ? [SYNC_WAVE, EXCLUSIVE_TOPOLOGY, OLD_EXCLUSIVE_TOPOLOGY] : [SYNC_WAVE];
  const own = fieldsOf(root.at('metadata', 'annotations'));
  for (const annotation of own) {
    const { key } = annotation;
    if (passedOn.includes(key) || !(key.startsWith(PREFIX) || key.startsWith(OLD_PREFIX))) continue;
    const advice = `Put it in spec.groupTemplate.annotations${isV1alpha1 ? ', which v1alpha2 has' : ''}.`;
    reporter.report(RULES.ignored, annotation, `${key} on a set does not reach its groups. ${advice}`);
  }
  const template = root.at('spec', 'groupTemplate');
  if (template.at('metadata').isSet) {
    const message =
      'groupTemplate.metadata is not a field of the API. It is read, but move its labels and annotations up one level.';
    reporter.report(RULES.ignored, template.at('metadata'), message);
  }
  return [
    ...own.filter(({ key }) => passedOn.includes(key)),
    ...fieldsOf(template.at('metadata', 'annotations')),
    ...fieldsOf(template.at('annotations')),
  ];
}
