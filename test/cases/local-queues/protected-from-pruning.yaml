about: A generated queue tells Argo CD and kpt to leave it when it drops out of the output.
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
expect:
  ok: true
  objects:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata:
      name: default
      namespace: team-a
      labels:
        kueue.x-k8s.io/auto-generated: 'true'
      annotations:
        precast.dev/generated-by: local-queues
        argocd.argoproj.io/sync-options: Prune=false
        argocd.argoproj.io/compare-options: IgnoreExtraneous
        cli-utils.sigs.k8s.io/on-remove: keep
    spec:
      clusterQueue: shared
