import type * as Crypto from 'node:crypto';
import type { Resource } from '../../lib/function';
import { canonicalJson, entriesOf, isList, isMap, type Json, type JsonMap } from '../../lib/json';
import { effectiveNamespace } from '../../lib/kubernetes/identity';
import { POD_TEMPLATE, PROVISIONING_REQUEST } from '../../lib/kubernetes/kinds';
import { annotationOf, type KubeObject, type ObjectMeta, SYNC_WAVE } from '../../lib/kubernetes/object';
import { lazy } from '../../lib/lazy';
import type { PodSet } from '../../lib/workloads/descriptor';

const crypto = lazy(() => require('node:crypto') as typeof Crypto);

const NAME_LENGTH = 40;
const HASH_LENGTH = 10;
const DEPENDS_ON = 'config.kubernetes.io/depends-on';

/** All that an annotated workload asks for. */
export interface Demand {
  readonly workload: Resource;
  readonly className: string;
  readonly parameters: JsonMap;
  readonly podSets: readonly PodSet[];
}

/** A request cannot change, so its name does. Changing what is hashed would buy every user's nodes again. */
export function requestName({ workload, className, parameters, podSets }: Demand): string {
  const sets = podSets.map(({ name, count, template }) => ({ name, count, template: withoutNulls(template) }));
  const content = canonicalJson({ name: workload.name, className, parameters, podSets: sets });
  const hash = crypto().createHash('sha256').update(content).digest('hex').slice(0, HASH_LENGTH);
  // A name cannot have "." beside "-".
  const stem = workload.name.slice(0, NAME_LENGTH).replace(/\.$/, '');
  return `${stem}-${workload.kind.toLowerCase()}-${hash}`;
}

/** A null field means nothing to the API server, and one host drops it where another keeps it. */
function withoutNulls(value: Json): Json {
  if (isList(value)) return value.map(withoutNulls);
  if (!isMap(value)) return value;
  return Object.fromEntries(
    entriesOf(value).flatMap(([key, child]) => (child === null ? [] : [[key, withoutNulls(child)]])),
  );
}

const templateName = (request: string, set: PodSet): string => `${request}-${set.name}`;

function metadataFor({ namespace }: Resource, name: string, annotations: JsonMap): ObjectMeta {
  return namespace === '' ? { name, annotations } : { name, namespace, annotations };
}

/** Argo CD reads a wave that is no integer as 0. */
function waveOf(workload: Resource): number {
  const written = annotationOf(workload.object, SYNC_WAVE) ?? '';
  return /^[+-]?\d{1,15}$/.test(written) ? Number(written) : 0;
}

/** The autoscaler fails a request whose template is missing when it looks, so templates go a wave earlier. */
export function podTemplateObject({ workload }: Demand, request: string, set: PodSet): KubeObject {
  const metadata = metadataFor(workload, templateName(request, set), { [SYNC_WAVE]: String(waveOf(workload) - 1) });
  return { apiVersion: 'v1', kind: POD_TEMPLATE.kind, metadata, template: set.template };
}

export function requestObject({ workload, className, parameters, podSets }: Demand, name: string): KubeObject {
  const wave = waveOf(workload);
  const templates = podSets.map(
    (set) => `/namespaces/${effectiveNamespace(workload)}/${POD_TEMPLATE.kind}/${templateName(name, set)}`,
  );
  return {
    apiVersion: `${PROVISIONING_REQUEST.group}/v1`,
    kind: PROVISIONING_REQUEST.kind,
    metadata: metadataFor(workload, name, {
      ...(wave !== 0 && { [SYNC_WAVE]: String(wave) }),
      [DEPENDS_ON]: templates.join(','),
    }),
    spec: {
      provisioningClassName: className,
      ...(Object.keys(parameters).length > 0 && { parameters }),
      podSets: podSets.map((set) => ({ podTemplateRef: { name: templateName(name, set) }, count: set.count })),
    },
  };
}
