# A PodDisruptionBudget for each production Deployment that has more than one replica.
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
        namespaceSelector:
          matchLabels: {tier: production}
    - id: budgets
      forEach: ${deployments.filter(d, d.spec.replicas > 1)}
      template:
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata:
          name: ${each.metadata.name}
          namespace: ${each.metadata.namespace}
        spec:
          minAvailable: ${each.spec.replicas - 1}
          selector: ${each.spec.selector}
