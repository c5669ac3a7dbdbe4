import { defineRules, fatal, immutable, info, warning } from '../../lib/function';

export const RULES = defineRules('local-queues', {
  invalidSetting: fatal('A setting is malformed, or contradicts another.'),
  invalidSelector: fatal("A ClusterQueue's namespaceSelector is malformed."),
  noSelector: warning('A ClusterQueue has no namespaceSelector, so no namespace gets a LocalQueue for it.'),
  nameTaken: warning("A ClusterQueue selects a namespace where the LocalQueue's name belongs to another ClusterQueue."),
  orphan: warning('A generated LocalQueue stays although its ClusterQueue no longer selects its namespace.'),
  pruned: info('An orphaned LocalQueue was left out, as `orphans: prune` asks.'),
  replaced: warning(
    'A generated LocalQueue replaces one with another target, which must be deleted from the cluster first.',
  ),
  retargeted: immutable(
    'A generated LocalQueue points at another ClusterQueue than in the base revision; the field is immutable.',
  ),
  template: fatal('localQueueTemplate cannot be compiled, or cannot be rendered for a namespace.'),
});
