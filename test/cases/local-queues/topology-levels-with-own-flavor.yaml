about: Levels need no node labels in the settings when the flavor is written by hand.
basis: 'design: precast'
function: local-queues
config:
  topology:
    levels: [{nodeLabel: kubernetes.io/hostname}]
items:
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata: {name: tas-gpu-default}
  spec: {nodeLabels: {pool: gpu}, topologyName: default}
expect:
  ok: true
  quiet: true
  count: {Topology: 1, ResourceFlavor: 1, ClusterQueue: 1}
