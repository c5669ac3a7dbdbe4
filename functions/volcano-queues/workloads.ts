// Follows Volcano v1.15.1, pkg/webhooks/admission/{jobs,podgroups}/validate.
import { earlierCopy, type Outcome, type Resource, type Rule } from '../../lib/function';
import { stringAt } from '../../lib/json';
import { VOLCANO_JOB, VOLCANO_POD_GROUP, VOLCANO_QUEUE } from '../../lib/kubernetes/kinds';
import { QUEUE_PATH, queueNameOf, type QueueSet, ROOT, whyAbsent } from '../../lib/volcano/queue-set';
import { checkTypes, type FieldTypes } from './own-fields';
import { RULES } from './rules';

const TYPES: FieldTypes = [
  [['spec'], 'a map'],
  [QUEUE_PATH, 'a string'],
];

export function checkWorkloads(set: QueueSet, outcome: Outcome): void {
  for (const job of set.view.items.list(VOLCANO_JOB)) checkWorkload(job, RULES.jobQueueNotLeaf, set, outcome);
  for (const group of set.view.items.list(VOLCANO_POD_GROUP)) {
    checkWorkload(group, RULES.podGroupQueueNotLeaf, set, outcome);
  }
}

function checkWorkload(workload: Resource, notLeaf: Rule, set: QueueSet, outcome: Outcome): void {
  if (workload.skip || !checkTypes(workload, TYPES, outcome)) return;
  const name = queueNameOf(workload);
  const earlier = earlierCopy(set.view, workload);
  // Volcano looks at the queue only when the object is created.
  if (earlier && queueNameOf(earlier) === name) return;
  const report = (rule: Rule, fault: string): void =>
    outcome.report(rule, workload, QUEUE_PATH, `The queue ${name} ${fault}`);
  const queue = set.queues.get(name);
  if (!queue) {
    report(RULES.missingQueue, whyAbsent(name, set));
    return;
  }
  const state = stateOf(set.view.context.get(VOLCANO_QUEUE, name)) || stateOf(queue.resource) || 'Open';
  if (state !== 'Open') report(RULES.queueNotOpen, `is ${state}, not Open. Open it, or name another.`);
  const child = set.children.get(name)?.[0];
  if (child || name === ROOT) {
    const why = child && name !== ROOT ? `has children, such as ${child.name}` : 'is the top of the tree';
    report(notLeaf, `${why}, and only a leaf queue runs work. Name a leaf.`);
  }
}

function stateOf(queue: Resource | undefined): string {
  return stringAt(queue?.object, 'status', 'state') ?? '';
}
