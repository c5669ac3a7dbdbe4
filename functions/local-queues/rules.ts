import { defineRules, fatal, immutable, info, onAbsence, warning } from '../../lib/function';

export const RULES = defineRules('local-queues', {
  invalidSetting: fatal('A setting is malformed, or contradicts another.'),
  invalidSelector: fatal("A ClusterQueue's namespaceSelector is malformed."),
  noSelector: warning('A ClusterQueue has no namespaceSelector, so no namespace gets a LocalQueue for it.'),
  noNamespace: onAbsence(info("A ClusterQueue's namespaceSelector matches none of the Namespaces in the input.")),
  unasked: onAbsence(
    warning(
      'Nobody asked for the function, and it adds LocalQueues named `default` in every namespace, or beside hand-written ones.',
    ),
  ),
  nameTaken: warning("A ClusterQueue selects a namespace where the LocalQueue's name belongs to another ClusterQueue."),
  orphan: onAbsence(warning('A generated LocalQueue stays although its ClusterQueue no longer selects its namespace.')),
  pruned: onAbsence(info('An orphaned LocalQueue was left out, as `orphans: prune` asks.')),
  replaced: onAbsence(
    warning('A generated LocalQueue replaces one with another target, which must be deleted from the cluster first.'),
  ),
  retargeted: onAbsence(
    immutable(
      'A generated LocalQueue points at another ClusterQueue than in the base revision; the field is immutable.',
    ),
  ),
  template: fatal('localQueueTemplate cannot be compiled, or cannot be rendered for a namespace.'),
});
