// What the API server does to the fields of an object, as far as expressions are told of it.
import type { Resource } from '../../lib/engine/resource';
import { entriesOf, type Json, type JsonMap, mapAt, own, stringAt, withoutKeys, withValue } from '../../lib/json';
import { NAMESPACE, SECRET } from '../../lib/kubernetes/kinds';
import { isKind, kindKey } from '../../lib/kubernetes/object';
import { namespaceLabels } from '../../lib/kubernetes/selector';

export interface Traits {
  readonly fields?: Readonly<Record<string, Traits>>;
  /** Of every element of a list, or every value of a map. */
  readonly each?: Traits;
  /** The server sets it when it is absent. */
  readonly default?: (parent: JsonMap) => Json | undefined;
  /** Only the cluster has its value: `always`, or unless the manifest gives one. */
  readonly unknown?: 'always' | 'unless-written';
  /** The server cannot tell these from an absent field. */
  readonly zeroValues?: readonly Json[];
  /** What a plain read gives when it is absent. `has()` still says that it is. */
  readonly readsAs?: Json;
  /** An OpenAPI format that gives it a CEL type of its own. */
  readonly format?: string;
  /** What the server stores for a null. Without this, a null is absent. */
  readonly insteadOfNull?: Json;
}

const defaultText = (text: string): Traits => ({ default: () => text, zeroValues: [''] });

const ALWAYS_UNKNOWN: Traits = { unknown: 'always' };
const STRING_MAP: Traits = { each: { insteadOfNull: '' } };
const BYTES_MAP: Traits = { each: { insteadOfNull: '', format: 'byte' } };
const PROTOCOL: Traits = defaultText('TCP');

const METADATA: Traits = {
  fields: {
    labels: STRING_MAP,
    annotations: STRING_MAP,
    uid: ALWAYS_UNKNOWN,
    resourceVersion: ALWAYS_UNKNOWN,
    generation: ALWAYS_UNKNOWN,
    creationTimestamp: { unknown: 'always', format: 'date-time' },
  },
};

/** An instance, as `schema`: it never has a status. */
export const INSTANCE: Traits = { fields: { metadata: METADATA } };

const object = (fields: Traits['fields']): Traits => ({
  fields: { metadata: METADATA, status: ALWAYS_UNKNOWN, ...fields },
});
const withSpec = (fields: Traits['fields']): Traits => object({ spec: { default: () => ({}), fields } });

const CONTAINERS: Traits = { each: { fields: { ports: { each: { fields: { protocol: PROTOCOL } } } } } };
const POD_SPEC = { containers: CONTAINERS, initContainers: CONTAINERS };
const WORKLOAD = { template: { fields: { spec: { fields: POD_SPEC } } } };
const REPLICATED = withSpec({ ...WORKLOAD, replicas: { default: () => 1 } });
const ANY_KIND = object({});

const BY_KIND: Readonly<Record<string, Traits>> = {
  ConfigMap: object({ data: STRING_MAP, binaryData: BYTES_MAP }),
  Secret: object({ data: BYTES_MAP, type: defaultText('Opaque') }),
  Service: withSpec({
    type: defaultText('ClusterIP'),
    clusterIP: { unknown: 'unless-written', zeroValues: [''] },
    clusterIPs: { unknown: 'unless-written' },
    ports: {
      readsAs: [],
      each: {
        fields: {
          name: { readsAs: '' },
          protocol: PROTOCOL,
          targetPort: { default: ({ port }) => port, zeroValues: [0, ''] },
        },
      },
    },
  }),
  Pod: withSpec(POD_SPEC),
  PodTemplate: object(WORKLOAD),
  ReplicationController: REPLICATED,
  'Deployment.apps': REPLICATED,
  'ReplicaSet.apps': REPLICATED,
  'StatefulSet.apps': REPLICATED,
  'DaemonSet.apps': withSpec(WORKLOAD),
  'Job.batch': withSpec(WORKLOAD),
  'CronJob.batch': withSpec({ jobTemplate: { fields: { spec: { fields: WORKLOAD } } } }),
};

export function traitsOf(resource: Resource): Traits {
  return own(BY_KIND, kindKey(resource)) ?? ANY_KIND;
}

export function storedLabels(resource: Resource): JsonMap {
  return isKind(resource, NAMESPACE)
    ? namespaceLabels(resource.name, resource.object)
    : mapAt(resource.object, 'metadata', 'labels');
}

/** The object with the changes that the server makes to what is written, not only to what is absent. */
export function asStored(resource: Resource): JsonMap {
  const { object: written } = resource;
  if (isKind(resource, NAMESPACE)) return withValue(written, ['metadata', 'labels'], storedLabels(resource));
  if (!isKind(resource, SECRET) || !written.stringData) return written;
  const folded = entriesOf(mapAt(written.stringData)).map(
    ([key, text]) => [key, Buffer.from(stringAt(text) ?? '').toString('base64')] as const,
  );
  return { ...withoutKeys(written, ['stringData']), data: { ...mapAt(written.data), ...Object.fromEntries(folded) } };
}
