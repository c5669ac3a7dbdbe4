about: Leaders and workers are two pod sets of one request.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
items:
- apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: llm
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
      precast.dev/provisioning-consume: "true"
  spec:
    replicas: 2
    leaderWorkerTemplate:
      size: 4
      leaderTemplate:
        spec:
          containers:
          - name: main
            image: registry.example.com/leader:2.1
            resources:
              limits:
                cpu: "8"
                nvidia.com/gpu: 1
      workerTemplate:
        spec:
          containers:
          - name: main
            image: registry.example.com/worker:2.1
            resources:
              limits:
                cpu: "8"
                nvidia.com/gpu: 1
expect:
  ok: true
  objects:
  - apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: llm
      namespace: ml
    spec:
      leaderWorkerTemplate:
        leaderTemplate:
          metadata:
            annotations:
              autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
        workerTemplate:
          metadata:
            annotations:
              autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  count:
    ProvisioningRequest: 1
    PodTemplate: 2
  results:
  - severity: info
    rule: provisioning/requested
    field: metadata.annotations[precast.dev/provisioning-class]
    line: "precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io"
    kind: LeaderWorkerSet
    name: llm
    mentions:
    - pods=8
