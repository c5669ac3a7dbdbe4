import { defineRules } from '../../lib/engine/rules';

export const RULES = defineRules('local-queues', {
  invalidSetting: {
    severity: 'error',
    fatal: true,
    summary: 'A setting is malformed, or contradicts another.',
  },
  invalidSelector: {
    severity: 'error',
    fatal: true,
    summary: "A ClusterQueue's namespaceSelector is malformed.",
  },
  noSelector: {
    severity: 'warning',
    summary: 'A ClusterQueue has no namespaceSelector, so no namespace gets a LocalQueue for it.',
  },
  nameTaken: {
    severity: 'warning',
    summary: "A ClusterQueue selects a namespace where the LocalQueue's name belongs to another ClusterQueue.",
  },
  orphan: {
    severity: 'warning',
    summary: 'A generated LocalQueue stays although its ClusterQueue no longer selects its namespace.',
  },
  pruned: {
    severity: 'info',
    summary: 'An orphaned LocalQueue was left out, as `orphans: prune` asks.',
  },
  replaced: {
    severity: 'warning',
    summary: 'A generated LocalQueue replaces one with another target, which must be deleted from the cluster first.',
  },
  retargeted: {
    severity: 'error',
    summary: 'A generated LocalQueue points at another ClusterQueue than in the base revision; the field is immutable.',
  },
  template: {
    severity: 'error',
    fatal: true,
    summary: 'localQueueTemplate cannot be compiled, or cannot be rendered for a namespace.',
  },
});
