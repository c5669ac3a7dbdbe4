# A team is one short object. The definition below says what it becomes.
apiVersion: example.com/v1
kind: Team
metadata:
  name: vision
  annotations:
    config.kubernetes.io/local-config: "true"
    precast.dev/consumed: "true"
spec:
  pods: 200
---
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: team
  annotations:
    config.kubernetes.io/local-config: "true"
    precast.dev/consumed: "true"
spec:
  schema:
    group: example.com
    apiVersion: v1
    kind: Team
    scope: Cluster
    spec:
      pods: integer | default=50 minimum=1
  resources:
  - id: space
    template:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: ${schema.metadata.name}
        labels:
          example.com/team: ${schema.metadata.name}
  - id: quota
    template:
      apiVersion: v1
      kind: ResourceQuota
      metadata:
        name: pods
        namespace: ${space.metadata.name}
      spec:
        hard:
          pods: ${string(schema.spec.pods)}
