apiVersion: v1
kind: Namespace
metadata:
  name: embeddings
  labels:
    example.com/tier: accelerated
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: l4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: accelerated
spec:
  namespaceSelector:
    matchLabels:
      example.com/tier: accelerated
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: l4
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 2
