apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: batch
  namespace: vision
  labels:
    kueue.x-k8s.io/auto-generated: "true"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    cli-utils.sigs.k8s.io/on-remove: keep
    precast.dev/generated-by: local-queues
    precast.dev/source: ClusterQueue/shared
spec:
  clusterQueue: shared
