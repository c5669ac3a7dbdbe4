apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: rendering
spec:
  deserved:
    cpu: "300" # the whole farm
  weight: 1
  reclaimable: true
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: previews
spec:
  parent: rendering
  deserved:
    cpu: "60"
  weight: 1
  reclaimable: true
