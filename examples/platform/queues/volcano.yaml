# The children's shares must fit in their parent's.
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  capability: {cpu: "128", memory: 512Gi}
  deserved: {cpu: "96", memory: 384Gi}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: pretraining
spec:
  parent: research
  weight: 3 # the flagship run
  deserved: {cpu: "64", memory: 256Gi}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: evaluation
spec:
  parent: research
  deserved: {cpu: "32", memory: 128Gi}
