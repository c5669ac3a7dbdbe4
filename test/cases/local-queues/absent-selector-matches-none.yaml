about: A ClusterQueue with no namespaceSelector admits from no namespace, so it gets no queues and a warning.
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
    name: unscoped
  spec:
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
expect:
  ok: true
  count:
    LocalQueue: 0
  results:
  - severity: warning
    rule: local-queues/no-selector
    field: spec.namespaceSelector
    line: "spec:"
    kind: ClusterQueue
    name: unscoped
    mentions:
    - namespaceSelector
