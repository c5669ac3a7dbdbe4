about: A generated object never overwrites one that a person wrote.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: llm
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: qwen-router
    namespace: llm
  spec:
    selector:
      matchLabels:
        a: b
    template:
      metadata:
        labels:
          a: b
      spec:
        containers:
        - name: main
          image: registry.example.com/serve:1.4
- apiVersion: workloads.x-k8s.io/v1alpha1
  kind: RoleBasedGroup
  metadata:
    name: qwen
    namespace: llm
  spec:
    roles:
    - name: router
      workload:
        apiVersion: apps/v1
        kind: Deployment
      template:
        spec:
          containers:
          - name: main
            image: registry.example.com/serve:1.4
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: engine/clash
    mentions:
    - qwen-router
