about: A role whose group needs 32 GPUs lands on a generated default queue whose ClusterQueue holds 16.
basis: 'design: precast'
function: all
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    name: standard
- apiVersion: v1
  kind: Namespace
  metadata:
    name: llm
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: gpu
  spec:
    namespaceSelector: {}
    resourceGroups:
    - coveredResources:
      - cpu
      - nvidia.com/gpu
      flavors:
      - name: standard
        resources:
        - name: cpu
          nominalQuota: 64
        - name: nvidia.com/gpu
          nominalQuota: 16
- apiVersion: workloads.x-k8s.io/v1alpha1
  kind: RoleBasedGroup
  metadata:
    name: deepseek
    namespace: llm
  spec:
    roles:
    - name: prefill
      replicas: 1
      workload:
        apiVersion: leaderworkerset.x-k8s.io/v1
        kind: LeaderWorkerSet
      leaderWorkerSet:
        size: 4
      template:
        spec:
          containers:
          - name: main
            image: registry.example.com/serve:1.4
            resources:
              limits:
                nvidia.com/gpu: 8
expect:
  ok: true
  results:
  - severity: warning
    rule: kueue/too-large
    field: spec.leaderWorkerTemplate.leaderTemplate.spec
    line: "- name: prefill"
    mentions:
    - nvidia.com/gpu
  count:
    LeaderWorkerSet: 1
    LocalQueue: 1
