// The steps that one request takes, in the server's order. Quota, the last, adds up all requests, and so comes later.
import { flatMapped } from '../../../lib/collections';
import {
  CLAIM,
  LIMIT_RANGE,
  MUTATING_POLICY,
  NAMESPACE,
  POD,
  PRIORITY_CLASS,
  RESOURCE_QUOTA,
  VALIDATING_POLICY,
} from '../../../lib/kubernetes/kinds';
import { type GroupKind, isKind } from '../../../lib/kubernetes/object';
import { holdsUnknown } from '../../../lib/kubernetes/unknown';
import { lazy } from '../../../lib/lazy';
import { withRequestsFromLimits } from '../../../lib/schema/decoded-form';
import { Classes } from './plugins/classes';
import { claimLimitObjections, LimitRanger } from './plugins/limit-ranger';
import { withDefaultTolerations, withServiceAccount } from './plugins/pod-additions';
import { podSecurityLabelObjections, podSecurityObjections } from './plugins/pod-security';
import { unspecifiedObjections } from './plugins/quota';
import type { Binding } from './policies/binding';
import { withAssigned } from './request/assigned';
import type { Cluster } from './request/cluster';
import { decoded, type Endpoint } from './request/endpoints';
import { type Mutation, type Objection, type Request, withObject } from './request/request';

// Many clusters have Pod Security and no policy, and need no CEL.
const policies = lazy(() => ({
  ...(require('./policies/binding') as typeof import('./policies/binding')),
  ...(require('./policies/mutating') as typeof import('./policies/mutating')),
  ...(require('./policies/revalidation') as typeof import('./policies/revalidation')),
  ...(require('./policies/validating') as typeof import('./policies/validating')),
}));

/** `isBlind`: a policy has changed the object in a way that is not known. */
type Admission = Mutation & { readonly isBlind?: boolean };

export class Chain {
  readonly hasPolicies: boolean;
  private readonly mutating: readonly Binding[];
  private readonly validating: readonly Binding[];
  private readonly classes: Classes;
  private readonly limits = new LimitRanger();

  constructor(private readonly cluster: Cluster) {
    const { known, base } = cluster.view;
    const bound = (kind: GroupKind): Binding[] =>
      known.list(kind).length > 0 ? policies().bindingsOf(kind, cluster) : [];
    this.mutating = bound(MUTATING_POLICY);
    this.validating = bound(VALIDATING_POLICY);
    this.hasPolicies = this.mutating.length + this.validating.length > 0;
    this.classes = new Classes(known, base);
  }

  hasPolicyOn(endpoint: Endpoint): boolean {
    if (!this.hasPolicies) return false;
    return [this.mutating, this.validating].some((bindings) => bindings.some((binding) => binding.concerns(endpoint)));
  }

  /** Only policies and quotas see the objects between a workload and its pods, and most of what a pod is given. */
  isWatched(namespace: string): boolean {
    return this.hasPolicies || this.cluster.listIn(RESOURCE_QUOTA, namespace).length > 0;
  }

  /** The object as the server would store it, and all that the steps have against it. */
  admit(request: Request): Admission {
    const mutation = this.mutate(request);
    if (mutation.isBlind) return mutation;
    const object = this.hasPolicies
      ? withAssigned(request.endpoint, mutation.object, request.old !== undefined)
      : mutation.object;
    const final = withObject(request, object);
    return {
      object,
      objections: joined(mutation.objections, this.builtInObjections(final), this.policyObjections(final)),
    };
  }

  policyObjections(request: Request): Objection[] {
    return flatMapped(this.validating, (binding) => policies().validatingObjections(binding, request));
  }

  mutate(request: Request): Admission {
    const { endpoint } = request;
    // Only a policy can tell most defaults, and working them out is most of the cost.
    const object = this.hasPolicyOn(endpoint)
      ? decoded(endpoint, request.object)
      : isKind(endpoint, POD)
        ? withRequestsFromLimits(request.object)
        : request.object;
    const first = this.builtInMutation(withObject(request, object));
    if (!this.mutating.some((binding) => binding.concerns(endpoint))) return first;
    const mutator = new (policies().Mutator)(this.mutating, request);
    const patched = mutator.run(first.object);
    if (mutator.authors.size === 0) {
      return { object: patched, objections: [...first.objections, ...mutator.objections], isBlind: mutator.isBlind };
    }
    const second = this.builtInMutation({ ...request, object: patched });
    const result = mutator.run(second.object);
    const spoilt = policies().spoiltBy(
      [...mutator.authors],
      { ...request, object: result },
      first.object,
      this.cluster.view,
    );
    const objections = [...first.objections, ...mutator.objections, ...second.objections, ...spoilt];
    return { object: result, objections, isBlind: mutator.isBlind };
  }

  private builtInMutation({ endpoint, operation, namespace, object }: Request): Mutation {
    if (operation === 'CREATE' && isKind(endpoint, CLAIM)) {
      return { object: this.classes.withStorage(object), objections: [] };
    }
    if (operation !== 'CREATE' || !isKind(endpoint, POD)) return { object, objections: [] };
    const limited = this.limits.withDefaults(object, this.cluster.listIn(LIMIT_RANGE, namespace));
    const prioritised = this.classes.withPriority(limited.object, this.isWatched(namespace));
    const pod = this.hasPolicyOn(endpoint)
      ? withDefaultTolerations(withServiceAccount(prioritised.object, namespace, this.cluster.view.known))
      : prioritised.object;
    const last = this.classes.withRuntime(pod);
    return {
      object: this.hasPolicyOn(endpoint) ? decoded(endpoint, last.object) : last.object,
      objections: joined(limited.objections, prioritised.objections, last.objections),
    };
  }

  private builtInObjections(request: Request): readonly Objection[] {
    const { cluster } = this;
    const { endpoint, operation, namespace, object } = request;
    if (isKind(endpoint, NAMESPACE)) return podSecurityLabelObjections(request);
    if (isKind(endpoint, PRIORITY_CLASS)) return this.classes.secondDefault(request);
    if (isKind(endpoint, CLAIM)) return claimLimitObjections(object, cluster.listIn(LIMIT_RANGE, namespace));
    if (!isKind(endpoint, POD) || operation !== 'CREATE') return [];
    const limitRanges = cluster.listIn(LIMIT_RANGE, namespace);
    const quotas = cluster.listIn(RESOURCE_QUOTA, namespace);
    const checksQuotas = quotas.length > 0 && !limitRanges.some((range) => holdsUnknown(range.object.spec));
    return joined(
      this.limits.objections(object, limitRanges),
      podSecurityObjections(object, cluster.view.known.get(NAMESPACE, namespace)?.object, cluster.minor),
      checksQuotas ? unspecifiedObjections(request, quotas) : [],
    );
  }
}

/** Nearly always all three are empty. */
function joined(
  first: readonly Objection[],
  second: readonly Objection[],
  third: readonly Objection[],
): readonly Objection[] {
  return second.length + third.length === 0 ? first : [...first, ...second, ...third];
}
