about: An annotated Job gets one request for min(parallelism, completions) pods; other Jobs are untouched.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
  maxPods: 4
items:
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: train
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  spec:
    parallelism: 12
    completions: 4
    template:
      spec:
        containers:
        - name: main
          image: registry.example.com/train:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
        restartPolicy: Never
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: plain
    namespace: ml
  spec:
    template:
      spec:
        containers:
        - name: main
          image: registry.example.com/train:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
        restartPolicy: Never
expect:
  ok: true
  objects:
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: ml
    spec:
      template:
        metadata:
          annotations:
            autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: plain
      namespace: ml
    spec:
      template:
        metadata: null
  count:
    ProvisioningRequest: 1
    PodTemplate: 1
  results:
  - severity: info
    rule: provisioning/requested
    field: metadata.annotations[precast.dev/provisioning-class]
    line: "precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io"
    kind: Job
    name: train
    mentions:
    - pods=4
