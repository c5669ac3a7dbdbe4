apiVersion: v1
kind: Namespace
metadata:
  name: maps
  labels: {team: maps}
---
apiVersion: v1
kind: Namespace
metadata:
  name: routing
  labels: {team: routing}
  annotations: {example.com/pods: '200'}
---
apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
