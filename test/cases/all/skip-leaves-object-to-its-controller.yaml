about: An object marked skip is neither expanded nor marked local-config.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: llm
- apiVersion: workloads.x-k8s.io/v1alpha1
  kind: RoleBasedGroup
  metadata:
    name: qwen
    namespace: llm
    annotations:
      precast.dev/skip: 'true'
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
  ok: true
  count:
    Deployment: 0
  objects:
  - apiVersion: workloads.x-k8s.io/v1alpha1
    kind: RoleBasedGroup
    metadata:
      name: qwen
      namespace: llm
      annotations:
        config.kubernetes.io/local-config: null
