about: An instance makes a Namespace and a RoleBasedGroup; the Namespace gets a LocalQueue, the group a Deployment, and that a VPA.
basis: 'design: precast'
function: all
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    name: standard
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: gpu
  spec:
    namespaceSelector:
      matchLabels:
        pool: gpu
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
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: tenant
  spec:
    schema:
      apiVersion: v1alpha1
      kind: Tenant
      scope: Cluster
      spec:
        team: string
        replicas: integer | default=3
    resources:
    - id: space
      template:
        apiVersion: v1
        kind: Namespace
        metadata:
          name: ${schema.spec.team}
          labels:
            pool: gpu
    - id: serving
      template:
        apiVersion: workloads.x-k8s.io/v1alpha1
        kind: RoleBasedGroup
        metadata:
          name: chat
          namespace: ${space.metadata.name}
        spec:
          roles:
          - name: api
            replicas: ${schema.spec.replicas}
            workload:
              apiVersion: apps/v1
              kind: Deployment
            template:
              spec:
                containers:
                - name: main
                  image: registry.example.com/serve:1.4
- apiVersion: kro.run/v1alpha1
  kind: Tenant
  metadata:
    name: speech
  spec:
    team: speech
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
expect:
  ok: true
  objects:
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: LocalQueue
    metadata:
      name: default
      namespace: speech
      labels:
        kueue.x-k8s.io/auto-generated: 'true'
    spec:
      clusterQueue: gpu
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: chat-api
      namespace: speech
    spec:
      replicas: 3
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata:
      name: chat-api-vpa
      namespace: speech
