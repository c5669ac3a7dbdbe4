// The fields of built-in kinds that an update may not change.
// Follows Kubernetes 1.34, pkg/apis/{apps,batch,core,rbac,storage}/validation/validation.go.
import { type FieldPath, formatPath } from '../../../lib/field-path';
import {
  isEqual,
  isList,
  isMap,
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  showValue,
  stringAt,
  valueAt,
  withValue,
} from '../../../lib/json';
import { RBAC_GROUP } from '../../../lib/kubernetes/kinds';
import { kindKey } from '../../../lib/kubernetes/object';
import { amountOf } from '../../../lib/kubernetes/quantity';
import type { Schema } from '../../../lib/schema/schema';
import { secretData, storedForm } from '../../../lib/schema/stored-form';
import { applySchema } from '../../../lib/schema/walker';
import type { Cursor } from './checks/cursor';
import { CHANGE } from './checks/rules';
import { completionsOf } from './kinds/jobs';

/** A field that may not change, as the two revisions have it. */
interface Frozen {
  readonly path: FieldPath;
  readonly now: Json | undefined;
  readonly before: Json | undefined;
  /** The values may not be shown. */
  readonly isSecret?: true;
  readonly mayGrow?: true;
}

/** Gets both revisions in their stored form. */
type FrozenFields = (now: JsonMap, before: JsonMap) => Frozen[];

function frozen(...fields: readonly string[]): FrozenFields {
  return (now, before) =>
    fields
      .map((field) => field.split('.'))
      .map((path) => ({ path, now: valueAt(now, ...path), before: valueAt(before, ...path) }));
}

/** What a queueing system may set in a Job that has not started. */
const SCHEDULING_DIRECTIVES = [
  ['metadata', 'labels'],
  ['metadata', 'annotations'],
  ['spec', 'nodeSelector'],
  ['spec', 'tolerations'],
  ['spec', 'schedulingGates'],
  ['spec', 'affinity', 'nodeAffinity'],
];

const job: FrozenFields = (now, before) => {
  const spec = mapAt(now.spec);
  const oldSpec = mapAt(before.spec);
  const free = oldSpec.suspend === true ? SCHEDULING_DIRECTIVES : [];
  const template = free.reduce(
    (result, path) => withValue(result, path, valueAt(oldSpec.template, ...path)),
    mapAt(spec.template),
  );
  const isElastic = spec.completionMode === 'Indexed' && spec.completions === (spec.parallelism ?? 1);
  // An apply that drops completions leaves the stored value, if that was a default.
  const completions = {
    path: ['spec', 'completions'],
    now: completionsOf(spec) ?? (oldSpec.completions === undefined ? completionsOf(oldSpec) : undefined),
    before: completionsOf(oldSpec),
  };
  return [
    ...frozen(
      'spec.selector',
      'spec.completionMode',
      'spec.podFailurePolicy',
      'spec.backoffLimitPerIndex',
      'spec.managedBy',
      'spec.successPolicy',
    )(now, before),
    { path: ['spec', 'template'], now: template, before: oldSpec.template },
    ...(isElastic ? [] : [completions]),
  ];
};

/** An address that the manifest leaves out is allocated, and then kept. */
const service: FrozenFields = (now, before) => {
  const types = [now, before].map((object) => stringAt(object, 'spec', 'type'));
  if (types.includes('ExternalName')) return [];
  const allocated = frozen('spec.clusterIP', 'spec.healthCheckNodePort')(now, before).filter(
    (field) => field.now === 'None' || (field.now !== undefined && field.before !== undefined),
  );
  const [family, oldFamily] = [now, before].map((object) => listAt(object, 'spec', 'ipFamilies')[0]);
  return [
    ...allocated,
    ...(types.every((type) => type === 'LoadBalancer') ? frozen('spec.loadBalancerClass')(now, before) : []),
    ...(family && oldFamily && valueAt(now, 'spec', 'clusterIP') !== 'None'
      ? [{ path: ['spec', 'ipFamilies', 0], now: family, before: oldFamily }]
      : []),
  ];
};

/** The cluster fills in a class or a volume that the manifest leaves out, so only a written one is known. */
const claim: FrozenFields = (now, before) => [
  ...frozen('spec.accessModes', 'spec.volumeMode', 'spec.selector')(now, before),
  ...frozen('spec.storageClassName', 'spec.volumeName')(now, before).filter((field) => field.before !== undefined),
  ...frozen('spec.resources.requests.storage')(now, before)
    .filter((size) => (amountOf(size.now) ?? 0n) < (amountOf(size.before) ?? 0n))
    .map((size) => ({ ...size, mayGrow: true as const })),
];

const configMap: FrozenFields = (now, before) =>
  before.immutable ? frozen('immutable', 'data', 'binaryData')(now, before) : [];

const secret: FrozenFields = (now, before) => [
  ...frozen('type')(now, before),
  ...(before.immutable
    ? [
        ...frozen('immutable')(now, before),
        { path: ['data'], now: secretData(now), before: secretData(before), isSecret: true as const },
      ]
    : []),
];

const FROZEN_FIELDS: ReadonlyMap<string, FrozenFields> = new Map([
  ['DaemonSet.apps', frozen('spec.selector')],
  ['Deployment.apps', frozen('spec.selector')],
  ['ReplicaSet.apps', frozen('spec.selector')],
  [
    'StatefulSet.apps',
    frozen('spec.selector', 'spec.serviceName', 'spec.podManagementPolicy', 'spec.volumeClaimTemplates'),
  ],
  ['Job.batch', job],
  ['Service', service],
  ['ConfigMap', configMap],
  ['Secret', secret],
  ['PersistentVolumeClaim', claim],
  ['ResourceQuota', frozen('spec.scopes')],
  [`ClusterRoleBinding.${RBAC_GROUP}`, frozen('roleRef')],
  [`RoleBinding.${RBAC_GROUP}`, frozen('roleRef')],
  ['PriorityClass.scheduling.k8s.io', frozen('value', 'preemptionPolicy')],
  ['StorageClass.storage.k8s.io', frozen('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode')],
  ['VolumeAttributesClass.storage.k8s.io', frozen('driverName', 'parameters')],
  ['ResourceClaim.resource.k8s.io', frozen('spec')],
  ['ResourceClaimTemplate.resource.k8s.io', frozen('spec')],
  ['RuntimeClass.node.k8s.io', frozen('handler')],
  ['IngressClass.networking.k8s.io', frozen('spec.controller')],
  ['CustomResourceDefinition.apiextensions.k8s.io', frozen('spec.scope', 'spec.names.kind')],
]);

/** `object` has been through the schema, and `old` has not. */
export function checkChange(schema: Schema, object: JsonMap, old: JsonMap, at: Cursor): void {
  const frozenFields = FROZEN_FIELDS.get(kindKey(at.resource));
  if (!frozenFields || at.resource.name === '' || isEqual(object, old)) return;
  const now = mapAt(storedForm(schema, object));
  const before = mapAt(storedForm(schema, applySchema(schema, old, { builtIn: true }).value));
  at.rule = CHANGE.immutable;
  for (const field of frozenFields(now, before)) {
    const change = firstDifference(field);
    if (!change) continue;
    const shown = (value: Json | undefined): string => (value === undefined ? 'unset' : showValue(value));
    const detail = field.isSecret ? 'differs' : `was ${shown(change.before)} and is now ${shown(change.now)}`;
    const subject = change.path.length > field.path.length ? formatPath(change.path) : 'it';
    const message = `${formatPath(field.path)} ${field.mayGrow ? 'can only grow' : 'is immutable'}, but ${subject} ${detail}. Undo the change, or replace the ${at.resource.kind} under a new name.`;
    at.report(message, ...change.path);
  }
}

function firstDifference(field: Frozen): Frozen | undefined {
  const { path, now, before } = field;
  if (isEqual(now, before)) return undefined;
  let steps: (string | number)[];
  if (isList(now) && isList(before) && now.length === before.length) steps = [...now.keys()];
  else if (isMap(now ?? {}) && isMap(before ?? {})) steps = Object.keys({ ...mapAt(before), ...mapAt(now) }).sort();
  else return field;
  // A map that is empty on one side and absent on the other has no differing step, and is no change.
  return steps
    .map((step) => firstDifference({ path: [...path, step], now: valueAt(now, step), before: valueAt(before, step) }))
    .find(Boolean);
}
