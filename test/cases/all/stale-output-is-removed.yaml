about: The workload of a role that is gone is dropped, and nothing decorates it.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: llm
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: vpas
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: deployments
      externalRef:
        apiVersion: apps/v1
        kind: DeploymentList
    - id: vpas
      forEach: ${deployments}
      template:
        apiVersion: autoscaling.k8s.io/v1
        kind: VerticalPodAutoscaler
        metadata:
          name: ${each.metadata.name}-vpa
          namespace: ${each.metadata.namespace}
        spec:
          targetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: ${each.metadata.name}
          updatePolicy:
            updateMode: 'Off'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: qwen-old
    namespace: llm
    annotations:
      precast.dev/generated-by: role-groups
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
  ok: true
  absent:
  - kind: Deployment
    name: qwen-old
  count:
    VerticalPodAutoscaler: 1
