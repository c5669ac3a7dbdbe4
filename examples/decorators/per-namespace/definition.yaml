# A quota for each team's Namespace. An annotation on the Namespace raises it.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: team-quotas
spec:
  schema:
    group: example.com
    apiVersion: v1alpha1
    kind: TeamQuotas
  resources:
    - id: teams
      externalRef:
        apiVersion: v1
        kind: Namespace
        metadata:
          selector:
            matchExpressions:
              - {key: team, operator: Exists}
    - id: quotas
      forEach:
        - team: ${teams}
      template:
        apiVersion: v1
        kind: ResourceQuota
        metadata:
          name: pods
          namespace: ${team.metadata.name}
        spec:
          hard:
            pods: ${team.metadata.?annotations["example.com/pods"].orValue("50")}
