// The rules that need the base revision or the cluster: a first child, root's resources, and deletion.
// Follows Volcano v1.15.1, pkg/webhooks/admission/queues/validate/validate_queue.go.
import { earlierCopy, type Outcome, type Resource } from '../../lib/function';
import { VOLCANO_QUEUE } from '../../lib/kubernetes/kinds';
import { listInWords } from '../../lib/text';
import { MAP_NAMES, MAP_PATHS, readAmounts } from '../../lib/volcano/amounts';
import {
  DEFAULT_VOLCANO_QUEUE,
  hasAllocatedPods,
  PARENT_PATH,
  parentOf,
  type QueueSet,
  ROOT,
} from '../../lib/volcano/queue-set';
import { RULES } from './rules';
import type { VolcanoQueuesSettings } from './settings';

export function checkChanges(set: QueueSet, settings: VolcanoQueuesSettings, outcome: Outcome): void {
  checkFirstChildren(set, outcome);
  if (settings.enableRootQueueProtection) checkRoot(set, outcome);
  for (const queue of set.deleted) checkDeletion(queue, set, settings, outcome);
}

function checkFirstChildren({ view, queues, children }: QueueSet, outcome: Outcome): void {
  const earlierParents = new Set([...view.base.list(VOLCANO_QUEUE), ...view.context.list(VOLCANO_QUEUE)].map(parentOf));
  for (const [parent, below] of children) {
    if (parent === ROOT || !queues.has(parent) || earlierParents.has(parent) || !hasAllocatedPods(view, parent)) {
      continue;
    }
    const message = `The parent ${parent} has allocated pods, so it cannot get its first child. Drain it first, or choose another parent.`;
    for (const { judged } of below) if (judged) outcome.report(RULES.busyParent, judged, PARENT_PATH, message);
  }
}

function checkRoot({ view, queues }: QueueSet, outcome: Outcome): void {
  const root = queues.get(ROOT);
  if (!root?.judged) return;
  const earlier = earlierCopy(view, root.judged);
  const before = readAmounts(earlier?.object);
  for (const map of MAP_NAMES) {
    const old = before[map];
    const now = root.amounts[map];
    const changed = [...new Set([...old.keys(), ...now.keys()])].filter(
      (resource) => old.get(resource)?.value !== now.get(resource)?.value,
    );
    if (changed.length === 0) continue;
    const subject = `The ${map} of root (${listInWords(changed.sort())})`;
    const message = earlier
      ? `${subject} cannot change while enableRootQueueProtection is on. Restore it.`
      : `${subject} will be refused if the cluster's root, which starts with none, differs. Remove it, or pass that queue with --context.`;
    outcome.report(earlier ? RULES.rootChanged : RULES.rootResources, root.judged, MAP_PATHS[map], message);
  }
}

function checkDeletion(
  queue: Resource,
  { view, children }: QueueSet,
  settings: VolcanoQueuesSettings,
  outcome: Outcome,
): void {
  const { name } = queue;
  if (name === ROOT || name === DEFAULT_VOLCANO_QUEUE) {
    outcome.report(RULES.deletedBuiltIn, queue, [], `The queue ${name} cannot be deleted. Put it back.`);
    return;
  }
  const left = (children.get(name) ?? []).map((child) => child.name);
  if (left.length > 0) {
    const message = `The queue ${name} is deleted, but is still the parent of ${listInWords(left)}. Delete or move its children too.`;
    outcome.report(RULES.deletedParent, queue, [], message);
  }
  if (settings.enableQueueAllocatedPodsCheck && hasAllocatedPods(view, name)) {
    const message = `The queue ${name} is deleted, but has allocated pods. Let them finish first.`;
    outcome.report(RULES.deletedBusy, queue, [], message);
  }
}
