about: A Volcano queue made by a decorator gets the defaults.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: ads
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: queue-per-namespace
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: spaces
      externalRef:
        apiVersion: v1
        kind: NamespaceList
    - id: queues
      forEach: ${spaces}
      template:
        apiVersion: scheduling.volcano.sh/v1beta1
        kind: Queue
        metadata:
          name: ${each.metadata.name}
        spec:
          parent: org
          deserved:
            cpu: "6"
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: org
  spec:
    deserved:
      cpu: "10"
expect:
  ok: true
  objects:
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: ads
    spec:
      weight: 1
      reclaimable: true
      parent: org
