about: A definition that would emit more than maxObjects is an error.
basis: 'design: precast'
function: decorators
config:
  maxObjects: 2
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: default-deny
  spec:
    schema:
      apiVersion: v1alpha1
      group: example.com
      kind: DefaultDeny
    resources:
    - id: namespaces
      externalRef:
        apiVersion: v1
        kind: NamespaceList
    - id: policies
      forEach: ${namespaces}
      template:
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: default-deny
          namespace: ${each.metadata.name}
        spec:
          podSelector: {}
          policyTypes:
          - Ingress
- apiVersion: v1
  kind: Namespace
  metadata:
    name: a
- apiVersion: v1
  kind: Namespace
  metadata:
    name: b
- apiVersion: v1
  kind: Namespace
  metadata:
    name: c
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: decorators/max-objects
    field: spec.resources
    line: "resources:"
    kind: ResourceGraphDefinition
    name: default-deny
    mentions:
    - maxObjects
