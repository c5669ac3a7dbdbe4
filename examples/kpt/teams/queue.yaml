apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: shared
spec:
  namespaceSelector:
    matchExpressions:
    - key: example.com/team
      operator: Exists
  resourceGroups:
  - coveredResources:
    - cpu
    flavors:
    - name: on-demand
      resources:
      - name: cpu
        nominalQuota: 400
