apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: vision
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: Team/vision
spec:
  hard:
    pods: "200"
