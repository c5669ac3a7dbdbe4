apiVersion: v1
kind: Namespace
metadata:
  name: vision
  labels:
    example.com/team: vision
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: Team/vision
