about: Kueue makes the request for a workload that it manages, so none is made here.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
  admissionChecks:
  - name: gpu-scale-up
    provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
    managedResources:
    - nvidia.com/gpu
    clusterQueues:
    - gpu
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: gpu
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - nvidia.com/gpu
      flavors:
      - name: reserved
        resources:
        - name: nvidia.com/gpu
          nominalQuota: 16
      - name: on-demand
        resources:
        - name: nvidia.com/gpu
          nominalQuota: 16
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata:
    name: team
    namespace: ml
  spec:
    clusterQueue: gpu
- apiVersion: batch/v1
  kind: Job
  metadata:
    name: train
    namespace: ml
    labels:
      kueue.x-k8s.io/queue-name: team
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  spec:
    parallelism: 4
    suspend: true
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
        metadata: null
  count:
    ProvisioningRequest: 0
    PodTemplate: 0
  results:
  - severity: info
    rule: provisioning/left-to-kueue
    field: metadata.annotations[precast.dev/provisioning-class]
    line: "precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io"
    kind: Job
    name: train
    mentions:
    - gpu-scale-up
