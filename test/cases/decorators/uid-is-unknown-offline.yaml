about: The uid of an instance is not invented.
basis: 'design: precast'
function: decorators
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: bucket
  spec:
    schema:
      apiVersion: v1alpha1
      group: example.com
      kind: Bucket
      spec:
        text: string | default=hi
    resources:
    - id: settings
      template:
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: ${schema.metadata.name}
        data:
          suffix: ${random.seededString(6, schema.metadata.uid)}
- apiVersion: example.com/v1alpha1
  kind: Bucket
  metadata:
    name: logs
    namespace: shop
  spec: {}
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: decorators/unknown-offline
    line: "suffix: ${random.seededString(6, schema.metadata.uid)}"
    kind: Bucket
    name: logs
    mentions:
    - schema.metadata.uid
