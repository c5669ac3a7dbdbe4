about: A LimitRange that starts to default ephemeral-storage stops every Job of a queue that does not cover it.
basis: 'source: kueue, pkg/workload/resources.go'
function: validate
context:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default, namespace: ci}, spec: {clusterQueue: builds}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: builds}
  spec:
    namespaceSelector: {}
    resourceGroups:
    - {coveredResources: [cpu], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: 8}]}]}
items:
- apiVersion: v1
  kind: LimitRange
  metadata: {name: disks, namespace: ci}
  spec: {limits: [{type: Container, defaultRequest: {ephemeral-storage: 1Gi}}]}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: nightly, namespace: ci}
  spec:
    schedule: 0 3 * * *
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers: [{name: build, image: registry.example.com/build:1, resources: {requests: {cpu: 2}}}]
expect:
  ok: true
  results:
  - {rule: "kueue/resource-not-covered", field: "spec.jobTemplate.spec.template.spec", line: "spec:", severity: warning, kind: CronJob, name: nightly, mentions: [1Gi ephemeral-storage, builds, default]}
