about: A generated queue that was committed may not change its target either.
basis: 'design: precast'
function: local-queues
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: default, namespace: team-a, labels: {kueue.x-k8s.io/auto-generated: 'true'}}
  spec: {clusterQueue: batch}
base:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: default, namespace: team-a, labels: {kueue.x-k8s.io/auto-generated: 'true'}}
  spec: {clusterQueue: shared}
expect:
  ok: false
  noOtherErrors: true
  results:
  - {rule: "local-queues/retargeted", field: "spec.clusterQueue", line: "clusterQueue: batch", severity: error, kind: LocalQueue, name: default, mentions: [batch, shared]}
