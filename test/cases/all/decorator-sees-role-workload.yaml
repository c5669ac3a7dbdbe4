about: A decorator decorates the Deployment that a RoleBasedGroup expands to; both sources stay, marked local-config.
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
- apiVersion: workloads.x-k8s.io/v1alpha1
  kind: RoleBasedGroup
  metadata:
    name: qwen
    namespace: llm
  spec:
    roles:
    - name: router
      replicas: 2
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
  objects:
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata:
      name: qwen-router-vpa
      namespace: llm
      annotations:
        precast.dev/generated-by: decorators
    spec:
      updatePolicy:
        updateMode: 'Off'
  - apiVersion: workloads.x-k8s.io/v1alpha1
    kind: RoleBasedGroup
    metadata:
      name: qwen
      namespace: llm
      annotations:
        config.kubernetes.io/local-config: 'true'
  - apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata:
      name: vpas
      annotations:
        config.kubernetes.io/local-config: 'true'
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: qwen-router
      namespace: llm
      annotations:
        precast.dev/generated-by: role-groups
        config.kubernetes.io/local-config: null
