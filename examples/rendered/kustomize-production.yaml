---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    example.com/tier: accelerated
  name: embeddings
---
apiVersion: v1
data:
  config.yaml: |
    group:
      name: embedder
      roles:
      - worker
      size: 1
    roles:
      worker:
        instances:
        - address: embedder-worker-0.s-embedder-worker
        - address: embedder-worker-1.s-embedder-worker
        - address: embedder-worker-2.s-embedder-worker
        - address: embedder-worker-3.s-embedder-worker
        - address: embedder-worker-4.s-embedder-worker
        - address: embedder-worker-5.s-embedder-worker
        - address: embedder-worker-6.s-embedder-worker
        - address: embedder-worker-7.s-embedder-worker
        size: 8
kind: ConfigMap
metadata:
  annotations:
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/embeddings/embedder
  name: embedder
  namespace: embeddings
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: l4
  namespace: embeddings
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: accelerated
  namespace: embeddings
spec:
  namespaceSelector:
    matchLabels:
      example.com/tier: accelerated
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: l4
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 12
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false
    cli-utils.sigs.k8s.io/on-remove: keep
    precast.dev/generated-by: local-queues
    precast.dev/source: ClusterQueue/accelerated
  labels:
    kueue.x-k8s.io/auto-generated: "true"
  name: default
  namespace: embeddings
spec:
  clusterQueue: accelerated
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/embeddings/embedder
    rbg.workloads.x-k8s.io/role-size: "8"
  labels:
    rbg.workloads.x-k8s.io/group-name: embedder
    rbg.workloads.x-k8s.io/group-uid: "4e9a71d37709038fbbedc730dd7bb47f1b246800"
    rbg.workloads.x-k8s.io/role-name: worker
  name: s-embedder-worker
  namespace: embeddings
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: embedder
    rbg.workloads.x-k8s.io/role-name: worker
  type: ClusterIP
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/embeddings/embedder
    rbg.workloads.x-k8s.io/role-size: "8"
  labels:
    rbg.workloads.x-k8s.io/group-name: embedder
    rbg.workloads.x-k8s.io/group-uid: "4e9a71d37709038fbbedc730dd7bb47f1b246800"
    rbg.workloads.x-k8s.io/role-name: worker
  name: embedder-worker
  namespace: embeddings
spec:
  podManagementPolicy: Parallel
  replicas: 8
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: embedder
      rbg.workloads.x-k8s.io/group-uid: "4e9a71d37709038fbbedc730dd7bb47f1b246800"
      rbg.workloads.x-k8s.io/role-name: worker
  serviceName: s-embedder-worker
  template:
    metadata:
      labels:
        rbg.workloads.x-k8s.io/group-name: embedder
        rbg.workloads.x-k8s.io/group-uid: "4e9a71d37709038fbbedc730dd7bb47f1b246800"
        rbg.workloads.x-k8s.io/role-name: worker
    spec:
      containers:
      - env:
        - name: RBG_GROUP_NAME
          value: embedder
        - name: RBG_ROLE_INDEX
          valueFrom:
            fieldRef:
              fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
        - name: RBG_ROLE_NAME
          value: worker
        image: registry.example.com/embedder:1.7.0
        name: server
        resources:
          limits:
            nvidia.com/gpu: 1
        volumeMounts:
        - mountPath: /etc/rbg
          name: rbg-cluster-config
          readOnly: true
      volumes:
      - configMap:
          items:
          - key: config.yaml
            path: config.yaml
          name: embedder
        name: rbg-cluster-config
