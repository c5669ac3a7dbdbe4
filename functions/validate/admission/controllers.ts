// What a workload's controller will create. Follows Kubernetes 1.34, pkg/controller.
import type { FieldPath } from '../../../lib/field-path';
import {
  type Json,
  type JsonMap,
  listAt,
  mapAt,
  own,
  stringAt,
  valueAt,
  withoutKeys,
  withValue,
} from '../../../lib/json';
import { DEPLOYMENT, POD, POD_TEMPLATE } from '../../../lib/kubernetes/kinds';
import { isKind, kindKey } from '../../../lib/kubernetes/object';
import { MORE_KEYS, unknownText } from '../../../lib/kubernetes/unknown';
import { withContainers } from '../../../lib/schema/decoded-form';
import { filledIn } from '../../../lib/schema/defaults';
import { countReader, podSetsOf, podTemplatesOf, workloadKindOf } from '../../../lib/workloads';
import type { WorkloadKind } from '../../../lib/workloads/descriptor';
import type { Term } from './plugins/quota';
import type { Request } from './request/request';
import { perhaps, unknownFields } from './request/unknown';

/** Objects that are alike. */
export interface Dependent {
  readonly object: JsonMap;
  /** Where its owner has what it is made from. */
  readonly path: FieldPath;
  /** How many must exist at once for the owner to work. */
  readonly count: number;
  readonly term: Term;
}

const NAME = unknownText('a generated name');
const UID = unknownText('uid');
const HASH = { 'pod-template-hash': unknownText('pod-template-hash') };
const COMPLETION_INDEX = 'batch.kubernetes.io/job-completion-index';
const TEMPLATE = ['spec', 'template'];

const replicasOf = ({ object }: Request): number => countReader(object)(['spec', 'replicas']);

const replicatedPods = (owner: Request): Dependent[] => [pods(owner, {}, replicasOf(owner), 'lasting')];

const CONTROLLERS: Readonly<Record<string, (owner: Request) => Dependent[]>> = {
  'CronJob.batch': (owner) => {
    const path = ['spec', 'jobTemplate'];
    const stamp = { metadata: { annotations: unknownFields('batch.kubernetes.io/cronjob-scheduled-timestamp') } };
    const object = ownedBy(owner, 'batch/v1', 'Job', filledIn(mapAt(owner.object, ...path), stamp));
    return [{ object, path, count: valueAt(owner.object, 'spec', 'suspend') === true ? 0 : 1, term: 'passing' }];
  },
  // How many nodes it runs on is not known, so its pods are not added up.
  'DaemonSet.apps': (owner) => {
    const labels = unknownFields('controller-revision-hash', 'pod-template-generation');
    const spec = {
      tolerations: unknownText("a DaemonSet's tolerations"),
      affinity: unknownText("a DaemonSet's affinity"),
    };
    const { object, ...rest } = pods(owner, { metadata: { labels } }, 1, 'passing');
    return [{ ...rest, object: { ...object, spec: { ...mapAt(object.spec), ...spec } } }];
  },
  'Deployment.apps': (owner) => {
    const { replicas, minReadySeconds, selector, template } = mapAt(owner.object.spec);
    const hashed = filledIn(mapAt(template), { metadata: { labels: HASH } });
    const replicaSet = {
      metadata: {
        labels: valueAt(hashed, 'metadata', 'labels'),
        annotations: { ...mapAt(owner.object, 'metadata', 'annotations'), [MORE_KEYS]: 'deployment.kubernetes.io/' },
      },
      spec: { replicas, minReadySeconds, selector: filledIn(mapAt(selector), { matchLabels: HASH }), template: hashed },
    };
    return [{ object: ownedBy(owner, 'apps/v1', 'ReplicaSet', replicaSet), path: [], count: 1, term: 'lasting' }];
  },
  'Job.batch': (owner) => [jobPods(owner)],
  'ReplicaSet.apps': replicatedPods,
  ReplicationController: replicatedPods,
  'StatefulSet.apps': (owner) => {
    const { serviceName, selector, volumeClaimTemplates } = mapAt(owner.object.spec);
    const count = replicasOf(owner);
    const claims = listAt(volumeClaimTemplates).map((template, index): Dependent => {
      const { metadata, spec } = filledIn(mapAt(template), { metadata: { labels: valueAt(selector, 'matchLabels') } });
      const object = {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: {
          ...mapAt(metadata),
          name: NAME,
          namespace: owner.namespace,
          ownerReferences: perhaps('an owner of a claim'),
        },
        spec,
      };
      return { object, path: ['spec', 'volumeClaimTemplates', index], count, term: 'lasting' };
    });
    const labels = unknownFields(
      'controller-revision-hash',
      'statefulset.kubernetes.io/pod-name',
      'apps.kubernetes.io/pod-index',
    );
    return [
      ...claims,
      pods(owner, { metadata: { labels }, spec: { hostname: NAME, subdomain: serviceName } }, count, 'lasting'),
    ];
  },
};

/** Pods that end free their quota, so a Job with room for one only runs slower. */
function jobPods(job: Request): Dependent {
  const { suspend, completionMode } = mapAt(job.object.spec);
  const wanted = suspend === true ? 0 : (podSetsOf(job.endpoint, job.object)[0]?.count ?? 0);
  const plain = pods(
    job,
    { metadata: { finalizers: ['batch.kubernetes.io/job-tracking'] } },
    Math.min(wanted, 1),
    'passing',
  );
  if (completionMode !== 'Indexed') return plain;
  const index = unknownFields(COMPLETION_INDEX);
  const variable = {
    name: 'JOB_COMPLETION_INDEX',
    valueFrom: { fieldRef: { fieldPath: `metadata.labels['${COMPLETION_INDEX}']` } },
  };
  const pod = withContainers(plain.object, (container) => {
    const env = listAt(container.env);
    return env.some((each) => stringAt(each, 'name') === variable.name)
      ? container
      : { ...container, env: [...env, variable] };
  });
  const metadata = { labels: index, annotations: { ...index, [MORE_KEYS]: 'batch.kubernetes.io/job-index' } };
  return {
    ...plain,
    object: filledIn(withValue(pod, ['metadata', 'generateName'], NAME), { metadata, spec: { hostname: NAME } }),
  };
}

/** `owner` has the object as the server stores it. Unless it `isWatched`, a Deployment leads straight to its pods. */
export function dependentsOf(owner: Request, isWatched: boolean): Dependent[] {
  const { endpoint, object } = owner;
  const workload = workloadKindOf(endpoint);
  if (!workload || isKind(endpoint, POD) || isKind(endpoint, POD_TEMPLATE)) return [];
  const controller = !isWatched && isKind(endpoint, DEPLOYMENT) ? replicatedPods : own(CONTROLLERS, kindKey(endpoint));
  if (controller) return podTemplatesOf(endpoint, object).length > 0 ? controller(owner) : [];
  return customPods(owner, workload);
}

/** Such a controller may go through other kinds, and adds labels and annotations under prefixes of its own. */
function customPods(owner: Request, { controller, copies, longRunning }: WorkloadKind): Dependent[] {
  const { endpoint, object } = owner;
  const added = {
    metadata: { labels: { [MORE_KEYS]: '/' }, annotations: { [MORE_KEYS]: '/' } },
    spec: { restartPolicy: controller?.unsetPolicy },
  };
  const groups = valueAt(object, 'spec', 'suspend') === true ? 0 : copies ? countReader(object)(copies) : 1;
  // A template that is worked out has only what Kueue counts, and is no whole pod.
  return podSetsOf(endpoint, object)
    .filter(({ template, derived }) => !derived && template.spec !== undefined)
    .map(({ template, path, count }) => ({
      object: withValue(
        podOf(owner, template, added),
        ['metadata', 'ownerReferences'],
        unknownText('the owner of a pod'),
      ),
      path,
      count: longRunning ? groups * count : Math.min(groups * count, 1),
      term: longRunning ? 'lasting' : 'passing',
    }));
}

function pods(owner: Request, added: JsonMap, count: number, term: Term): Dependent {
  return { object: podOf(owner, mapAt(owner.object, ...TEMPLATE), added), path: TEMPLATE, count, term };
}

function podOf(owner: Request, template: JsonMap, added: JsonMap): JsonMap {
  const claimed = (workloadKindOf(owner.endpoint)?.controller?.claims?.(owner.object) ?? []).map((claim) =>
    stringAt(claim, 'metadata', 'name'),
  );
  const pod = ownedBy(owner, 'v1', 'Pod', filledIn(template, added));
  if (claimed.length === 0) return pod;
  const volumes: Json[] = [
    ...claimed.map((name) => ({ name, persistentVolumeClaim: { claimName: NAME } })),
    ...listAt(pod, 'spec', 'volumes').filter((volume) => !claimed.includes(stringAt(volume, 'name'))),
  ];
  return withValue(pod, ['spec', 'volumes'], volumes);
}

function ownedBy(
  { object: owner, name, namespace }: Request,
  apiVersion: string,
  kind: string,
  template: JsonMap,
): JsonMap {
  const reference = {
    apiVersion: owner.apiVersion,
    kind: owner.kind,
    name: name || NAME,
    uid: UID,
    controller: true,
    blockOwnerDeletion: true,
  };
  const { labels, annotations, finalizers } = mapAt(template.metadata);
  const generateName = kind === 'Pod' ? `${name || NAME}-` : undefined;
  const metadata = withoutKeys(
    { name: NAME, generateName, namespace, labels, annotations, finalizers, ownerReferences: [reference] },
    [],
  );
  return { apiVersion, kind, metadata, spec: template.spec };
}
