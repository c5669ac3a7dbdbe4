about: Adding a ClusterQueue that sorts earlier would change a generated queue's immutable target, so it is an error against the previous revision.
basis: 'design: precast'
function: local-queues
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team-a
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: batch
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      - nvidia.com/gpu
      flavors:
      - name: standard
        resources:
        - name: cpu
          nominalQuota: 64
        - name: nvidia.com/gpu
          nominalQuota: 16
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: shared
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      - nvidia.com/gpu
      flavors:
      - name: standard
        resources:
        - name: cpu
          nominalQuota: 64
        - name: nvidia.com/gpu
          nominalQuota: 16
base:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team-a
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: shared
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      - nvidia.com/gpu
      flavors:
      - name: standard
        resources:
        - name: cpu
          nominalQuota: 64
        - name: nvidia.com/gpu
          nominalQuota: 16
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    name: default
    namespace: team-a
    labels:
      kueue.x-k8s.io/auto-generated: 'true'
  spec:
    clusterQueue: shared
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: local-queues/retargeted
    field: spec.clusterQueue
    line: "namespaceSelector: {}"
    kind: LocalQueue
    name: default
    mentions:
    - batch
    - shared
