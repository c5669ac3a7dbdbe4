---
apiVersion: v1
kind: Namespace
metadata:
  name: research
  labels:
    pool: gpu
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata:
  name: gpu-scale-up
  annotations:
    precast.dev/generated-by: provisioning
    precast.dev/source: settings
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  managedResources:
  - nvidia.com/gpu
  retryStrategy:
    backoffLimitCount: 2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: gpu-scale-up
  annotations:
    precast.dev/generated-by: provisioning
    precast.dev/source: settings
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters:
    apiGroup: kueue.x-k8s.io
    kind: ProvisioningRequestConfig
    name: gpu-scale-up
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: on-demand
spec:
  nodeLabels:
    example.com/capacity: on-demand
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: reserved
spec:
  nodeLabels:
    example.com/capacity: reserved
---
# Work goes to the reserved nodes first. Only what spills over asks for new ones.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: gpu
spec:
  namespaceSelector:
    matchLabels:
      pool: gpu
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - name: reserved
          resources:
            - name: nvidia.com/gpu
              nominalQuota: 16
        - name: on-demand
          resources:
            - name: nvidia.com/gpu
              nominalQuota: 128
  admissionChecksStrategy:
    admissionChecks:
    - name: gpu-scale-up
      onFlavors:
      - on-demand
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: research
  labels:
    kueue.x-k8s.io/auto-generated: "true"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    cli-utils.sigs.k8s.io/on-remove: keep
    precast.dev/generated-by: local-queues
    precast.dev/source: ClusterQueue/gpu
spec:
  clusterQueue: gpu
---
# The generated LocalQueue "default" queues this Job, and Kueue makes its request.
apiVersion: batch/v1
kind: Job
metadata:
  name: finetune
  namespace: research
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: trainer
          image: registry.example.com/trainer:3.2
          resources:
            limits:
              nvidia.com/gpu: 8
