apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: reserved
spec:
  nodeLabels:
    example.com/capacity: reserved
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: on-demand
spec:
  nodeLabels:
    example.com/capacity: on-demand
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
