// The tree of spec.parent. Each queue is visited once and without recursion, however long a chain or cycle is.
// Follows Volcano v1.15.1, pkg/webhooks/admission/queues/validate/validate_queue.go.
import { earlierCopy, type Outcome, type Resource } from '../../lib/function';
import { cyclesAmong } from '../../lib/graph';
import type { Quantity } from '../../lib/kubernetes/quantity';
import { type Amount, MAP_PATHS, scheduledValue, showWritten } from '../../lib/volcano/amounts';
import {
  PARENT_PATH,
  parentOf,
  type Queue,
  queueAbove,
  type QueueSet,
  ROOT,
  whyAbsent,
} from '../../lib/volcano/queue-set';
import { RULES } from './rules';

const MOST_NAMED = 8;

interface Ceiling {
  readonly queue: Queue;
  readonly amount: Amount;
  readonly value: Quantity;
}

interface Visit {
  readonly queue: Queue;
  /** NaN below a missing parent or a cycle, where no depth is too great. */
  readonly depth: number;
  /** The nearest ancestor in git that this change gives another parent. */
  readonly moved?: Resource | undefined;
}

/** Puts back the ceilings that a queue replaced, once its descendants are done. */
type Restore = readonly (readonly [resource: string, ceiling: Ceiling | undefined])[];

export function checkTree(set: QueueSet, maxDepth: number, outcome: Outcome): void {
  const cycles = cyclesAmong(set.queues.values(), (queue) => queueAbove(queue, set));
  const onCycle = new Set(cycles.flat());
  for (const cycle of cycles) reportCycle(cycle, outcome);
  const pending: (Visit | Restore)[] = topsOf(set, onCycle, outcome);
  const ceilings = new Map<string, Ceiling | undefined>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (!('queue' in next)) {
      for (const [resource, ceiling] of next) ceilings.set(resource, ceiling);
      continue;
    }
    const { queue, depth } = next;
    if (depth > maxDepth) reportDepth(next, maxDepth, outcome);
    pending.push(applyCapability(queue, ceilings, outcome));
    const moved = isMoved(queue, set) ? queue.judged : next.moved;
    for (const child of set.children.get(queue.name) ?? []) {
      if (!onCycle.has(child)) pending.push({ queue: child, depth: depth + 1, moved });
    }
  }
}

/** Where walks start: below root, at a queue whose parent is missing, and at each queue on a cycle. */
function topsOf(set: QueueSet, onCycle: ReadonlySet<Queue>, outcome: Outcome): Visit[] {
  const tops: Visit[] = [];
  for (const queue of set.queues.values()) {
    const { name, parent, judged } = queue;
    if (name === ROOT) {
      const message = `root is above every queue, so it cannot have the parent ${parent}. Remove spec.parent.`;
      if (judged && parent !== ROOT) outcome.report(RULES.parentCycle, judged, PARENT_PATH, message);
    } else if (!set.queues.has(parent)) {
      if (judged) {
        outcome.report(RULES.missingParent, judged, PARENT_PATH, `The parent ${parent} ${whyAbsent(parent, set)}`);
      }
      tops.push({ queue, depth: NaN });
    } else if (parent === ROOT || onCycle.has(queue)) {
      tops.push({ queue, depth: parent === ROOT ? 1 : NaN });
    }
  }
  return tops;
}

function reportCycle(cycle: readonly Queue[], outcome: Outcome): void {
  for (const [index, { name, judged }] of cycle.entries()) {
    if (!judged) continue;
    const shown = Math.min(cycle.length, MOST_NAMED);
    const names = Array.from({ length: shown }, (_, step) => cycle[(index + step) % cycle.length]?.name);
    const way = [...names, ...(shown < cycle.length ? [`${cycle.length - shown} more`] : []), name].join(' -> ');
    const message = `The queue is its own ${cycle.length === 1 ? 'parent' : 'ancestor'}: ${way}. Choose a parent outside the cycle.`;
    outcome.report(RULES.parentCycle, judged, PARENT_PATH, message);
  }
}

function isMoved({ judged, parent }: Queue, { view }: QueueSet): boolean {
  const earlier = judged && earlierCopy(view, judged);
  return earlier !== undefined && parentOf(earlier) !== parent;
}

function reportDepth({ queue, depth, moved }: Visit, maxDepth: number, outcome: Outcome): void {
  const fault = `is at depth ${depth} below root, and maxQueueDepth is ${maxDepth}.`;
  if (queue.judged) {
    outcome.report(RULES.depth, queue.judged, PARENT_PATH, `The queue ${fault} Give it a parent nearer to root.`);
  } else if (moved && queue.resource) {
    outcome.findings.push({
      rule: RULES.depth,
      on: queue.resource,
      path: PARENT_PATH,
      writtenAt: { on: moved, path: PARENT_PATH },
      message: `Once ${moved.name} has moved, its descendant ${queue.name} ${fault} Keep ${moved.name} nearer to root.`,
    });
  }
}

/** Checks a queue's capability against the ceilings above it, and makes it the ceiling for what is below. */
function applyCapability(queue: Queue, ceilings: Map<string, Ceiling | undefined>, outcome: Outcome): Restore {
  const replaced: [string, Ceiling | undefined][] = [];
  for (const [resource, amount] of queue.amounts.capability) {
    const value = scheduledValue(resource, amount);
    // Between queues, a capability of 0 counts as unset.
    if (!value) continue;
    const ceiling = ceilings.get(resource);
    const blamed = queue.judged ?? ceiling?.queue.judged;
    if (ceiling && blamed && value > ceiling.value) {
      const message =
        `The capability of ${resource} is ${showWritten(amount)} in ${queue.name}, but only ` +
        `${showWritten(ceiling.amount)} in its ancestor ${ceiling.queue.name}. Lower the one or raise the other.`;
      outcome.report(RULES.capabilityOverAncestor, blamed, [...MAP_PATHS.capability, resource], message);
    }
    replaced.push([resource, ceiling]);
    ceilings.set(resource, { queue, amount, value });
  }
  return replaced;
}
