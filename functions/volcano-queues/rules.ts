import { defineRules } from '../../lib/engine/rules';

const error = (summary: string) => ({ severity: 'error', summary }) as const;
const warning = (summary: string) => ({ severity: 'warning', summary }) as const;

export const RULES = defineRules('volcano-queues', {
  fieldType: error('A field of a Queue, Job or PodGroup has the wrong type.'),
  weight: error('spec.weight is not a whole number from 1 to 65535.'),
  state: error('status.state in git is neither Open nor Closed.'),
  quantity: error('An amount is not a quantity, or is negative.'),
  wholeAmount: error('An amount of pods or of an extended resource is not a whole number.'),
  guaranteeOverDeserved: error('A guaranteed resource is missing from deserved, or is smaller there.'),
  deservedOverCapability: error('A queue deserves more of a resource than its capability.'),
  hierarchyWeights: error('The hierarchy weights do not give one number above 0 for each part of the path.'),
  hierarchyConflict: error("A queue's hierarchy path is an inner node of another queue's path."),
  hierarchyBelowQueue: warning("A queue's hierarchy path runs through that of a queue outside git."),
  hierarchyRoot: warning('A hierarchy path starts with the letters "root", so Volcano does not put it under root.'),
  hierarchyAlias: warning('A queue has scheduling.volcano.sh/hierarchy annotations, which Volcano does not read.'),
  missingParent: error("A queue's parent does not exist."),
  parentCycle: error('A queue is its own parent or ancestor.'),
  depth: error('A queue is further below root than maxQueueDepth allows.'),
  busyParent: error('A queue that has allocated pods would get its first child.'),
  capabilityOverAncestor: error("A queue's capability is above that of the nearest ancestor that sets one."),
  childrenOverParent: error("The guarantee or deserved amounts of a queue's children add up to more than its own."),
  rootChanged: error('The resources of the root queue change while enableRootQueueProtection is on.'),
  rootResources: warning('The root queue sets resources, and there is no earlier copy to compare them with.'),
  deletedBuiltIn: error('The queue root or default is deleted.'),
  deletedParent: error('A deleted queue still has children.'),
  deletedBusy: error('A deleted queue has allocated pods while enableQueueAllocatedPodsCheck is on.'),
  missingQueue: error('A new Job or PodGroup names a queue that does not exist.'),
  queueNotOpen: error('A new Job or PodGroup names a queue that is not Open.'),
  jobQueueNotLeaf: error('A new Job names root, or a queue that has children.'),
  podGroupQueueNotLeaf: warning('A new PodGroup names root, or a queue that has children.'),
});
