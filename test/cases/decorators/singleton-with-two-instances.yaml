about: Two instances of a decorator that has no spec are an error that names both.
basis: 'design: precast'
function: decorators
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
- apiVersion: example.com/v1alpha1
  kind: DefaultDeny
  metadata:
    name: first
    namespace: ops
- apiVersion: example.com/v1alpha1
  kind: DefaultDeny
  metadata:
    name: second
    namespace: ops
- apiVersion: v1
  kind: Namespace
  metadata:
    name: ops
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: decorators/singleton
    field: spec.schema
    line: "schema:"
    mentions:
    - first
    - second
