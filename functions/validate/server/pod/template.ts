import { isMap, type Json, type JsonMap, listAt, mapAt, stringAt, withoutKeys } from '../../../../lib/json';
import { dnsSubdomainFault } from '../../../../lib/kubernetes/names';
import { type GroupKind, kindKey } from '../../../../lib/kubernetes/object';
import { listInWords } from '../../../../lib/text';
import { POD } from '../../rules';
import {
  all,
  atMost,
  distinct,
  each,
  evenIfEmpty,
  exactlyOne,
  type FieldTable,
  fields,
  forbid,
  having,
  isSet,
  oneOf,
  range,
  refuse,
  required,
  text,
  under,
  when,
} from '../checks';
import { templateMetadata } from '../metadata';
import type { Check, Place } from '../place';
import { dnsLabel, dnsSubdomain, ipAddress, is, qualifiedName } from '../values';
import { podAnnotations } from './annotations';
import { container, initContainer } from './container';
import { containerRelations, forEachContainer } from './references';
import { podResources, resourceList } from './resources';
import { preemptionPolicy, SCHEDULING } from './scheduling';
import { podSecurity, securitySuitsPod } from './security';
import { volumes } from './volumes';

/** What a workload asks of its pods, and adds to them. */
interface Owner {
  readonly restartPolicies: readonly string[];
  /** The policy of a template that has none. */
  readonly unsetPolicy: string;
  readonly refusesDeadline?: true;
  /** The claim templates that become volumes of each pod. */
  readonly claims?: (object: JsonMap) => readonly Json[];
  /** The fields of the spec that its controller overwrites. */
  readonly sets?: readonly string[];
}

const ANY_POD: Owner = { restartPolicies: ['Always', 'OnFailure', 'Never'], unsetPolicy: 'Always' };
const SERVER: Owner = { restartPolicies: ['Always'], unsetPolicy: 'Always', refusesDeadline: true };
const STATEFUL: Owner = { ...SERVER, sets: ['hostname', 'subdomain'] };
const BATCH: Owner = { restartPolicies: ['OnFailure', 'Never'], unsetPolicy: 'Always' };

const OWNERS: ReadonlyMap<string, Owner> = new Map([
  ['ReplicationController', SERVER],
  ['DaemonSet.apps', SERVER],
  ['Deployment.apps', SERVER],
  ['ReplicaSet.apps', SERVER],
  ['StatefulSet.apps', { ...STATEFUL, claims: (object) => listAt(object, 'spec', 'volumeClaimTemplates') }],
  ['Job.batch', BATCH],
  ['CronJob.batch', BATCH],
  [
    'LeaderWorkerSet.leaderworkerset.x-k8s.io',
    { ...STATEFUL, claims: (object) => listAt(object, 'spec', 'leaderWorkerTemplate', 'volumeClaimTemplates') },
  ],
  [
    'JobSet.jobset.x-k8s.io',
    {
      ...BATCH,
      unsetPolicy: 'OnFailure',
      claims: (object) =>
        listAt(object, 'spec', 'volumeClaimPolicies').flatMap((policy) => listAt(policy, 'templates')),
    },
  ],
]);

/** A search domain may end with a dot, and may hold underscores. */
const searchDomain = text('domain', (domain) =>
  domain === '.' ? undefined : dnsSubdomainFault(domain.replace(/\.$/, '').replaceAll('_', 'a')),
);

const podSpec = fields(
  {
    containers: required(under(POD.containers, each(container))),
    initContainers: under(POD.containers, each(initContainer)),
    volumes: under(POD.volumes, volumes),
    securityContext: under(POD.security, podSecurity),
    resources: under(POD.resources, podResources),
    overhead: under(POD.resources, resourceList),
    resourceClaims: under(
      POD.resources,
      each(
        fields(
          { name: required(dnsLabel), resourceClaimName: dnsSubdomain, resourceClaimTemplateName: dnsSubdomain },
          exactlyOne('resourceClaimName', 'resourceClaimTemplateName'),
        ),
        distinct('name'),
      ),
    ),
    ...Object.fromEntries(Object.entries(SCHEDULING).map(([field, check]) => [field, under(POD.scheduling, check)])),
    preemptionPolicy,
    activeDeadlineSeconds: range(1, 2 ** 31 - 1),
    serviceAccountName: dnsSubdomain,
    runtimeClassName: evenIfEmpty(dnsSubdomain),
    hostname: dnsLabel,
    subdomain: dnsLabel,
    hostAliases: each(fields({ ip: required(ipAddress), hostnames: each(dnsSubdomain) })),
    dnsPolicy: oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
    dnsConfig: fields({
      nameservers: each(ipAddress, atMost(3)),
      searches: each(searchDomain, atMost(32)),
      options: each(having('name')),
    }),
    readinessGates: each(fields({ conditionType: required(qualifiedName) })),
    os: fields({ name: required(oneOf('linux', 'windows')) }),
  },
  containerRelations,
  under(POD.security, securitySuitsPod),
  forbid(['ephemeralContainers'], 'in a manifest'),
  when((spec) => !isSet(spec.serviceAccountName), fields({ serviceAccount: dnsSubdomain })),
  when(is('dnsPolicy', 'None'), fields({ dnsConfig: required(having('nameservers')) })),
  refuse(
    (spec) => spec.hostPID === true && spec.shareProcessNamespace === true,
    'shareProcessNamespace and hostPID exclude each other.',
    'shareProcessNamespace',
  ),
  refuse(
    (spec) => spec.hostUsers === false && [spec.hostNetwork, spec.hostPID, spec.hostIPC].includes(true),
    'A pod with hostUsers: false cannot use hostNetwork, hostPID or hostIPC.',
    'hostUsers',
  ),
);

function checkRestartPolicy(spec: JsonMap, at: Place, { restartPolicies, unsetPolicy, refusesDeadline }: Owner): void {
  const written = isSet(spec.restartPolicy) ? stringAt(spec.restartPolicy) : undefined;
  if (!restartPolicies.includes(written ?? unsetPolicy)) {
    const found = written === undefined ? `; without one it is ${unsetPolicy}` : `, not "${written}"`;
    at.report(
      `The restartPolicy of a ${at.resource.kind} must be ${listInWords(restartPolicies, 'or')}${found}.`,
      'restartPolicy',
    );
  }
  if (refusesDeadline && spec.activeDeadlineSeconds !== undefined) {
    at.report(
      `The pods of a ${at.resource.kind} cannot have activeDeadlineSeconds; remove it.`,
      'activeDeadlineSeconds',
    );
  }
}

/** A template's spec as its pods will have it. A claim replaces the volume of its name, or follows the others. */
function asCreated(spec: JsonMap, { sets, claims }: Owner, object: JsonMap): JsonMap {
  const own = sets?.some((field) => field in spec) ? withoutKeys(spec, sets) : spec;
  const templates = claims?.(object) ?? [];
  if (templates.length === 0) return own;
  const names = new Set(templates.flatMap((claim) => stringAt(claim, 'metadata', 'name') ?? []));
  const claimed = (name: string): Json => ({ name, persistentVolumeClaim: { claimName: name } });
  const written = listAt(spec.volumes).map((volume) => {
    const name = stringAt(volume, 'name') ?? '';
    return names.delete(name) ? claimed(name) : volume;
  });
  return { ...own, volumes: [...written, ...[...names].map(claimed)] };
}

const trimmedImage = fields({
  image: text('image', (image) => (image === image.trim() ? undefined : 'may not start or end with white space')),
});

/** The server lets these pass in a template, and refuses them only in a Pod. */
const podOnly = all<Json>(
  under(POD.containers, (spec, at) => forEachContainer(mapAt(spec), at, trimmedImage)),
  under(
    POD.scheduling,
    fields(
      {},
      when((spec) => isSet(spec.schedulingGates), forbid(['nodeName'], 'beside schedulingGates')),
    ),
  ),
);

/** The check for the pod templates of a kind. */
export function templateCheck(kind: GroupKind): Check {
  const owner = OWNERS.get(kindKey(kind)) ?? ANY_POD;
  const restartPolicy = under<JsonMap>(POD.restartPolicy, (spec, at) => checkRestartPolicy(spec, at, owner));
  const spec: Check = (value, at) => {
    if (!isMap(value)) return;
    podSpec(asCreated(value, owner, at.resource.object), at);
    restartPolicy(value, at);
  };
  const table: FieldTable =
    kindKey(kind) === 'Pod'
      ? { spec: required(all(spec, podOnly)) }
      : { metadata: templateMetadata, spec: required(spec) };
  return under(POD.spec, fields(table, podAnnotations));
}
