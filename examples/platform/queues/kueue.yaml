apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: on-demand
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: h100
spec:
  nodeLabels:
    example.com/accelerator: h100
---
# Every namespace that a ClusterQueue selects gets a LocalQueue named "default".
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: services
spec:
  namespaceSelector:
    matchLabels:
      example.com/tier: services
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: on-demand
      resources:
      - name: cpu
        nominalQuota: 48
      - name: memory
        nominalQuota: 192Gi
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
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: h100
      resources:
      - name: cpu
        nominalQuota: 256
      - name: memory
        nominalQuota: 2Ti
      - name: nvidia.com/gpu
        nominalQuota: 16 # two nodes
