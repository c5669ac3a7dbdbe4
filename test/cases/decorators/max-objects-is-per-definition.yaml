about: maxObjects allows exactly that many, and counts each definition separately.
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
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: decorate-namespaces-with-limitranges
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: namespaces
      externalRef:
        apiVersion: v1
        kind: NamespaceList
    - id: limitranges
      forEach: ${ namespaces }
      template:
        apiVersion: v1
        kind: LimitRange
        metadata:
          name: ${each.metadata.name}-limits
          namespace: ${each.metadata.name}
        spec:
          limits:
          - type: Container
            min:
              cpu: 100m
              memory: 128Mi
- apiVersion: v1
  kind: Namespace
  metadata:
    name: a
- apiVersion: v1
  kind: Namespace
  metadata:
    name: b
expect:
  ok: true
  count:
    NetworkPolicy: 2
    LimitRange: 2
