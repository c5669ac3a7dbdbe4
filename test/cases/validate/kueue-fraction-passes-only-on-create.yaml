about: An unquoted fraction is taken in a new ClusterQueue, and refused in one that exists.
basis: 'source: kueue, whose mutating webhook for ClusterQueues runs only on a create'
function: validate
base:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: old}, spec: {namespaceSelector: {}}}
items:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: old}, spec: {namespaceSelector: {}, fairSharing: {weight: 0.5}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: new}, spec: {namespaceSelector: {}, fairSharing: {weight: 0.5}}}
expect:
  ok: false
  noOtherErrors: true
  results:
  - {rule: "schema/type", field: "spec.fairSharing.weight", line: "weight: 0.5", severity: error, kind: ClusterQueue, name: old, mentions: [weight]}
  - {rule: "kueue/fractional-quota", field: "spec.fairSharing.weight", line: "weight: 0.5", severity: info, kind: ClusterQueue, name: new, mentions: [weight, 500m]}
