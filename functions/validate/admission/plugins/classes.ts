// Follows Kubernetes 1.34, plugin/pkg/admission/{priority,runtimeclass,storage/storageclass/setdefault}.
import type { FieldPath } from '../../../../lib/field-path';
import type { Lookup, Resource, Rule } from '../../../../lib/function';
import {
  entriesOf,
  isEqual,
  type JsonMap,
  listAt,
  mapAt,
  own,
  showValue,
  stringAt,
  valueAt,
  withValue,
} from '../../../../lib/json';
import { PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS } from '../../../../lib/kubernetes/kinds';
import { annotationOf, type GroupKind } from '../../../../lib/kubernetes/object';
import { holdsUnknown, isUnknown, unknownText } from '../../../../lib/kubernetes/unknown';
import { filledIn } from '../../../../lib/schema/defaults';
import { didYouMean } from '../../../../lib/text';
import type { Mutation, Objection, Request } from '../request/request';
import { ADMISSION } from '../request/rules';
import { perhaps } from '../request/unknown';
import { amountsIn } from './amounts';

const SYSTEM_CLASSES: Readonly<Record<string, JsonMap>> = {
  'system-cluster-critical': { value: 2_000_000_000 },
  'system-node-critical': { value: 2_000_001_000 },
};
const UNKNOWN_CLASS = { value: unknownText('priority'), preemptionPolicy: unknownText('preemptionPolicy') };

const objection = (rule: Rule, path: FieldPath, message: string): Objection => ({
  rule,
  path: ['spec', ...path],
  message,
});

export class Classes {
  private readonly defaults: readonly Resource[];

  constructor(
    private readonly known: Lookup,
    private readonly base: Lookup,
  ) {
    this.defaults = known.list(PRIORITY_CLASS).filter(({ object }) => object.globalDefault === true);
  }

  /** Unless the pod `isWatched`, nothing reads its priority, so it is left as it is. */
  withPriority(pod: JsonMap, isWatched: boolean): Mutation {
    const spec = mapAt(pod.spec);
    const name = stringAt(spec.priorityClassName) || this.defaults[0]?.name;
    const found = this.priorityClass(name);
    const { value = 0, preemptionPolicy = 'PreemptLowerPriority' } = found ?? UNKNOWN_CLASS;
    const given = { priority: value, preemptionPolicy };
    const isWritten = spec.priority != null || spec.preemptionPolicy != null;
    const conflicts = (isWritten ? entriesOf(given) : [])
      .filter(
        ([field, wanted]) => spec[field] != null && spec[field] !== wanted && !holdsUnknown([spec[field], wanted]),
      )
      .map(([field, wanted]) => {
        const giver = name === undefined ? 'a pod with no PriorityClass has' : `the PriorityClass ${name} gives`;
        const message = `The pod's ${field} is ${showValue(spec[field])}, but ${giver} ${showValue(wanted)}. Leave it to the class.`;
        return objection(ADMISSION.classConflict, [field], message);
      });
    return {
      object: isWatched ? filledIn(pod, { spec: { priority: value, preemptionPolicy, priorityClassName: name } }) : pod,
      objections: found ? conflicts : this.missing(PRIORITY_CLASS, name, 'priorityClassName'),
    };
  }

  withRuntime(pod: JsonMap): Mutation {
    const name = stringAt(pod, 'spec', 'runtimeClassName');
    if (!name) return { object: pod, objections: [] };
    const found = this.known.get(RUNTIME_CLASS, name)?.object;
    if (!found) return { object: pod, objections: this.missing(RUNTIME_CLASS, name, 'runtimeClassName') };
    const { nodeSelector, tolerations } = mapAt(found.scheduling);
    const overhead = valueAt(found, 'overhead', 'podFixed');
    const written = listAt(pod, 'spec', 'tolerations');
    const added = listAt(tolerations).filter((toleration) => !written.some((each) => isEqual(each, toleration)));
    const tolerant = added.length > 0 ? withValue(pod, ['spec', 'tolerations'], [...written, ...added]) : pod;
    return {
      object: filledIn(tolerant, { spec: { nodeSelector, overhead } }),
      objections: runtimeConflicts(pod, found, name),
    };
  }

  /** Of several defaults the server takes the newest, and one that is not in git may be the default too. */
  withStorage(claim: JsonMap): JsonMap {
    const [only, other] = this.known
      .list(STORAGE_CLASS)
      .filter(({ object }) => annotationOf(object, 'storageclass.kubernetes.io/is-default-class') === 'true');
    return filledIn(claim, {
      spec: { storageClassName: only && !other ? only.name : perhaps('a default StorageClass') },
    });
  }

  /** For a PriorityClass. Of two new defaults, the first by name stands. */
  secondDefault({ object, old, name }: Request): Objection[] {
    const rival = this.defaults.find((each) => this.wasDefault(each)) ?? this.defaults[0];
    if (object.globalDefault !== true || old?.globalDefault === true || !rival || rival.name === name) return [];
    const message = `The PriorityClass ${rival.name} is the global default already, and there can be only one.`;
    return [{ rule: ADMISSION.classConflict, path: ['globalDefault'], message }];
  }

  private wasDefault({ role, name }: Resource): boolean {
    return role === 'context' || this.base.get(PRIORITY_CLASS, name)?.object.globalDefault === true;
  }

  /** Undefined if git does not have it. */
  private priorityClass(name: string | undefined): JsonMap | undefined {
    if (name === undefined) return {};
    return own(SYSTEM_CLASSES, name) ?? this.known.get(PRIORITY_CLASS, name)?.object;
  }

  /** An input with no class of the kind says nothing of which ones the cluster has. */
  private missing(kind: GroupKind, name: string | undefined, field: string): Objection[] {
    const names = this.known.list(kind).map((each) => each.name);
    if (name === undefined || names.length === 0 || [name, ...names].some(isUnknown)) return [];
    const message = `There is no ${kind.kind} ${name}.${didYouMean(name, names)} If only the cluster has it, pass it with --context.`;
    return [objection(ADMISSION.missingClass, [field], message)];
  }
}

function runtimeConflicts(pod: JsonMap, runtimeClass: JsonMap, name: string): Objection[] {
  const clashes = entriesOf(mapAt(runtimeClass, 'scheduling', 'nodeSelector')).flatMap(([key, wanted]) => {
    const written = valueAt(pod, 'spec', 'nodeSelector', key) ?? wanted;
    if (written === wanted || holdsUnknown([written, wanted])) return [];
    const message = `The RuntimeClass ${name} selects nodes whose ${key} is ${showValue(wanted)}, but the pod wants ${showValue(written)}.`;
    return [objection(ADMISSION.classConflict, ['nodeSelector', key], message)];
  });
  const written = amountsIn(mapAt(pod, 'spec', 'overhead'));
  const fixed = amountsIn(mapAt(runtimeClass, 'overhead', 'podFixed'));
  if (written.size === 0 || isEqual(Object.fromEntries(written), Object.fromEntries(fixed))) return clashes;
  const message = `The pod's overhead is not that of the RuntimeClass ${name}. Leave it to the class.`;
  return [...clashes, objection(ADMISSION.classConflict, ['overhead'], message)];
}
