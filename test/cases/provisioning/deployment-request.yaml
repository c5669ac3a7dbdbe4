about: A Deployment's pods are marked as consumers only if it opts in, and then with a warning; zero replicas need no request.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: serve
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
      precast.dev/provisioning-consume: "true"
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: serve
    template:
      metadata:
        labels:
          app: serve
      spec:
        containers:
        - name: main
          image: registry.example.com/serve:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: warm
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: warm
    template:
      metadata:
        labels:
          app: warm
      spec:
        containers:
        - name: main
          image: registry.example.com/serve:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: parked
    namespace: ml
    annotations:
      precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: parked
    template:
      metadata:
        labels:
          app: parked
      spec:
        containers:
        - name: main
          image: registry.example.com/serve:2.1
          resources:
            limits:
              cpu: "8"
              nvidia.com/gpu: 1
expect:
  ok: true
  objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: serve
      namespace: ml
    spec:
      template:
        metadata:
          annotations:
            autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: warm
      namespace: ml
    spec:
      template:
        metadata:
          annotations: null
  count:
    ProvisioningRequest: 2
    PodTemplate: 2
  results:
  - severity: warning
    rule: provisioning/never-scales-up
    field: metadata.annotations[precast.dev/provisioning-consume]
    line: "precast.dev/provisioning-consume: \"true\""
    kind: Deployment
    name: serve
    mentions:
    - autoscaling.x-k8s.io/consume-provisioning-request
  - severity: info
    rule: provisioning/requested
    field: metadata.annotations[precast.dev/provisioning-class]
    line: "precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io"
    kind: Deployment
    name: warm
    mentions:
    - pods=2
