about: A decorator whose output keeps matching its own watch never settles, which is an error.
basis: 'design: precast'
function: decorators
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: copier
  spec:
    schema:
      apiVersion: v1alpha1
      group: example.com
      kind: Copier
    resources:
    - id: maps
      externalRef:
        apiVersion: v1
        kind: ConfigMapList
    - id: copies
      forEach: ${maps}
      template:
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: ${each.metadata.name}-copy
          namespace: ${each.metadata.namespace}
        data: ${each.data}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: shop
  data:
    a: b
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: decorators/loop
    field: spec.resources
    line: "resources:"
    kind: ResourceGraphDefinition
    name: copier
