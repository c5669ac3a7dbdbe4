// Sends every object through the chain, and then what its controller will create.
import { entryFor } from '../../../lib/collections';
import { joinPaths } from '../../../lib/field-path';
import { earlierCopy, type Outcome, type Resource, type View } from '../../../lib/function';
import { isEqual, type Json, mapAt, numberAt, stringAt, valueAt } from '../../../lib/json';
import { keptBy } from '../../../lib/kubernetes/delivery';
import { CLAIM, DEPLOYMENT, NAMESPACE, POD, PRIORITY_CLASS, RESOURCE_QUOTA } from '../../../lib/kubernetes/kinds';
import { type GroupKind, isKind } from '../../../lib/kubernetes/object';
import { holdsUnknown } from '../../../lib/kubernetes/unknown';
import type { CrdIndex } from '../../../lib/schema/crd';
import { storedForm } from '../../../lib/schema/stored-form';
import { plural } from '../../../lib/text';
import { workloadKindOf } from '../../../lib/workloads';
import { SCHEMA } from '../server/checks/rules';
import type { ServerSettings } from '../server/verdict';
import { Chain } from './chain';
import { dependentsOf } from './controllers';
import { type Demand, overdrafts } from './plugins/quota';
import { Cluster } from './request/cluster';
import type { Endpoint } from './request/endpoints';
import { type Objection, refuses, type Request, withObject } from './request/request';
import { ADMISSION } from './request/rules';
import { deletionOf, isUnsent, writeOf } from './requests';

const NOUNS: Readonly<Record<string, string>> = { Pod: 'pods', PersistentVolumeClaim: 'claims', Job: 'Jobs' };

export function judgeAdmission(view: View, crds: CrdIndex, settings: ServerSettings, outcome: Outcome): void {
  const verdict = new Verdict(new Cluster(view, crds, settings), outcome);
  // An object that cannot be decoded reaches no step.
  const malformed = new Set(
    outcome.findings
      .filter(
        ({ rule, on, path = [] }) =>
          rule === SCHEMA.type && on !== 'settings' && !holdsUnknown(valueAt(on.object, ...path), true),
      )
      .map(({ on }) => on),
  );
  const judgesAnyKind = view.known.list(RESOURCE_QUOTA).length > 0 || verdict.chain.hasPolicies;
  for (const kind of view.items.kinds().filter((each) => judgesAnyKind || hasOwnSteps(each))) {
    for (const resource of view.items.list(kind)) if (!malformed.has(resource)) verdict.write(resource);
  }
  for (const resource of view.base.kinds().flatMap((kind) => view.base.list(kind))) {
    if (!view.sources.get(resource, resource.name, resource.namespace) && !keptBy(resource.object)) {
      verdict.delete(resource);
    }
  }
  verdict.finish();
}

/** Any other kind concerns only policies and quotas. */
function hasOwnSteps(kind: GroupKind): boolean {
  return (
    workloadKindOf(kind) !== undefined || isKind(kind, NAMESPACE) || isKind(kind, CLAIM) || isKind(kind, PRIORITY_CLASS)
  );
}

class Verdict {
  readonly chain: Chain;
  /** By namespace, for those that have a quota. */
  private readonly demands = new Map<string, Demand[]>();
  /** The objects that each note is about, by its message. */
  private readonly notes = new Map<string, Set<Resource>>();
  private readonly said = new Set<string>();

  constructor(
    private readonly cluster: Cluster,
    private readonly outcome: Outcome,
  ) {
    this.chain = new Chain(cluster);
  }

  write(source: Resource): void {
    if (!this.isJudged(this.cluster.endpointOf(source), this.cluster.namespaceOf(source))) return;
    const exists = earlierCopy(this.cluster.view, source) !== undefined;
    this.send({
      source,
      request: writeOf(source, this.cluster, this.chain),
      path: [],
      count: 1,
      term: 'written',
      exists,
    });
  }

  delete(source: Resource): void {
    if (source.name === '' || !this.chain.hasPolicyOn(this.cluster.endpointOf(source))) return;
    const request = deletionOf(source, this.cluster, this.chain);
    for (const objection of this.chain.policyObjections(request)) {
      this.report({ source, request, path: [], term: 'written' }, objection);
    }
  }

  finish(): void {
    for (const [namespace, demands] of this.demands) {
      const quotas = this.cluster.listIn(RESOURCE_QUOTA, namespace);
      for (const [demand, objection] of overdrafts(demands, quotas)) this.report(demand, objection);
    }
    for (const [message, [first, ...others]] of this.notes) {
      const extent = others.length > 0 ? ` The same holds for ${plural(others.length, 'other object')}.` : '';
      if (first) this.outcome.report(ADMISSION.undecided, first, ['kind'], message + extent);
    }
  }

  private isJudged(endpoint: Endpoint, namespace: string): boolean {
    if (!endpoint.isServed) return false;
    return (
      hasOwnSteps(endpoint) ||
      this.chain.hasPolicyOn(endpoint) ||
      this.cluster.listIn(RESOURCE_QUOTA, namespace).length > 0
    );
  }

  private send(demand: Demand): void {
    const { object, objections: all, isBlind } = this.chain.admit(demand.request);
    const objections = all.length > 0 && demand.term === 'written' && isUnsent(demand.source, this.cluster) ? [] : all;
    for (const objection of objections) this.report(demand, objection);
    if (isBlind || objections.some(refuses)) return;
    const request = withObject(demand.request, object);
    this.charge(demand, request);
    const isWatched = this.chain.isWatched(request.namespace);
    for (const { object: made, path, count, term } of dependentsOf(request, isWatched)) {
      this.send({
        source: demand.source,
        request: {
          endpoint: this.cluster.endpoints.of(stringAt(made.apiVersion) ?? '', stringAt(made.kind) ?? ''),
          operation: 'CREATE',
          name: stringAt(made, 'metadata', 'name') ?? '',
          namespace: request.namespace,
          object: made,
        },
        path: joinPaths(demand.path, path),
        count: demand.count * count,
        term: demand.term === 'passing' ? 'passing' : term,
        exists: demand.exists,
      });
    }
  }

  private charge(sent: Demand, request: Request): void {
    const { endpoint, namespace } = request;
    if (this.cluster.listIn(RESOURCE_QUOTA, namespace).length === 0) return;
    const demand = { ...sent, request };
    const demands = entryFor(this.demands, namespace, (): Demand[] => []);
    demands.push(demand);
    if (isKind(endpoint, POD) && demand.count > 0 && this.needsSurge(demand.source)) {
      demands.push({ ...demand, count: 1, term: 'surge' });
    }
  }

  /** Whether a Deployment has a new template, and may stop no pod before another is ready. */
  private needsSurge(source: Resource): boolean {
    const earlier = isKind(source, DEPLOYMENT)
      ? this.cluster.view.base.get(source, source.name, source.namespace)
      : undefined;
    if (!earlier) return false;
    const { schema } = this.cluster.endpointOf(source);
    const [now, before] = [source, earlier].map(({ object }) => valueAt(storedForm(schema, object), 'spec'));
    if (
      stringAt(now, 'strategy', 'type') !== 'RollingUpdate' ||
      isEqual(valueAt(now, 'template'), valueAt(before, 'template'))
    ) {
      return false;
    }
    const { maxUnavailable, maxSurge } = mapAt(this.cluster.held(source), 'spec', 'strategy', 'rollingUpdate');
    const replicas = numberAt(now, 'replicas') ?? 1;
    const pods = (amount: Json | undefined): number =>
      numberAt(amount) ?? (parseInt(stringAt(amount) ?? '') * replicas) / 100;
    return pods(maxUnavailable) < 1 && pods(maxSurge) > 0 && replicas === numberAt(before, 'replicas');
  }

  private report(
    { source, request, path, term }: Pick<Demand, 'source' | 'request' | 'path' | 'term'>,
    objection: Objection,
  ): void {
    const { rule, message } = objection;
    if (rule === ADMISSION.undecided) {
      entryFor(this.notes, message, () => new Set<Resource>()).add(source);
      return;
    }
    // Pod Security warns whoever applies a built-in workload, but says nothing of a custom one.
    if (rule === ADMISSION.podSecurityWarning && !this.cluster.endpointOf(source).isBuiltIn) return;
    // A policy for several kinds says the same of a Deployment, its ReplicaSet and its pods.
    const key = `${source.key} ${message}`;
    if (this.said.has(key)) return;
    this.said.add(key);
    const field = [...path, ...objection.path];
    // The engine drops a finding on a field that holds an unknown value, but no step's verdict depends on one.
    const at = holdsUnknown(valueAt(source.object, ...field)) ? ['kind'] : field;
    if (term === 'written') this.outcome.report(rule, source, at, message);
    else {
      const text = `${lead(source, NOUNS[request.endpoint.kind] ?? request.endpoint.kind, objection)} ${message}`;
      this.outcome.findings.push({ rule, on: source, path: at, severity: 'warning', message: text });
    }
  }
}

function lead({ kind }: Resource, noun: string, objection: Objection): string {
  if (objection.rule === ADMISSION.quotaRollout) {
    return 'The change will never roll out, since a new pod must start before an old one stops.';
  }
  if (objection.rule === ADMISSION.quota) return `The server accepts this ${kind}, but has no room for its ${noun}.`;
  return refuses(objection)
    ? `The server accepts this ${kind}, but will refuse its ${noun}.`
    : `This is about its ${noun}.`;
}
