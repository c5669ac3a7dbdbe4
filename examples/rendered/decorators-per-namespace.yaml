---
apiVersion: v1
kind: Namespace
metadata:
  name: maps
  labels: {team: maps}
---
apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
---
apiVersion: v1
kind: Namespace
metadata:
  name: routing
  labels: {team: routing}
  annotations: {example.com/pods: '200'}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: maps
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/team-quotas
spec:
  hard:
    pods: "50"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: routing
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/team-quotas
spec:
  hard:
    pods: "200"
