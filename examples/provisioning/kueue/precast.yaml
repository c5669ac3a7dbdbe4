apiVersion: precast.dev/v1alpha1
kind: Precast
metadata:
  name: precast
  annotations:
    config.kubernetes.io/local-config: "true"
    config.kubernetes.io/function: |
      exec:
        path: precast
spec:
  provisioning:
    # The autoscaler and its CRD are installed from another repository.
    crd: assume
    admissionChecks:
      - name: gpu-scale-up
        clusterQueues: [gpu]
        onFlavors: [on-demand]
        provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
        managedResources: [nvidia.com/gpu]
        retryStrategy:
          backoffLimitCount: 2
