# A LimitRange for every Namespace.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: default-requests
spec:
  resources:
  - id: spaces
    externalRef:
      apiVersion: v1
      kind: NamespaceList
  - id: limits
    forEach: ${spaces}
    template:
      apiVersion: v1
      kind: LimitRange
      metadata:
        name: default-requests
        namespace: ${each.metadata.name}
      spec:
        limits:
        - type: Container
          defaultRequest:
            cpu: 100m
            memory: 64Mi
---
# A PodDisruptionBudget for every Deployment that has a replica to spare.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: disruption-budgets
spec:
  resources:
  - id: deployments
    externalRef:
      apiVersion: apps/v1
      kind: DeploymentList
  - id: budgets
    forEach: ${deployments.filter(d, d.spec.replicas > 1)}
    template:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata:
        name: ${each.metadata.name}
        namespace: ${each.metadata.namespace}
      spec:
        maxUnavailable: 1
        selector: ${each.spec.selector}
