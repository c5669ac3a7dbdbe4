about: Objects from an earlier run are replaced, and the StatefulSet keeps its own claim mounts.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: index
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
      precast.dev/provisioning-consume: "true"
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: index
    template:
      metadata:
        labels:
          app: index
      spec:
        containers:
        - name: main
          image: registry.example.com/serve:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
          volumeMounts:
          - name: data
            mountPath: /data
    serviceName: index
    volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: "50Gi"
- apiVersion: v1
  kind: PodTemplate
  metadata:
    name: index-statefulset-0123456789-main
    namespace: ml
    annotations:
      precast.dev/generated-by: provisioning
  template:
    spec:
      containers:
      - name: main
        image: registry.example.com/train:2.1
        resources:
          limits:
            cpu: "8"
            nvidia.com/gpu: 1
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    name: index-statefulset-0123456789
    namespace: ml
    annotations:
      precast.dev/generated-by: provisioning
  spec:
    provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
    podSets:
    - count: 2
      podTemplateRef:
        name: index-statefulset-0123456789-main
expect:
  ok: true
  objects:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: index
      namespace: ml
    spec:
      template:
        metadata:
          annotations:
            autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
        spec:
          containers:
          - volumeMounts:
            - name: data
              mountPath: /data
  absent:
  - kind: ProvisioningRequest
    name: index-statefulset-0123456789
  - kind: PodTemplate
    name: index-statefulset-0123456789-main
  count:
    ProvisioningRequest: 1
    PodTemplate: 1
  results:
  - severity: info
    rule: provisioning/requested
    field: metadata.annotations[precast.dev/provisioning-class]
    line: "precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io"
    kind: StatefulSet
    name: index
    mentions:
    - pods=3
