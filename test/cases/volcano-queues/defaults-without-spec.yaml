about: A Queue with no spec gets one that holds the defaults.
basis: 'design: precast'
function: volcano-queues
items:
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: bare
expect:
  ok: true
  objects:
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: bare
    spec:
      weight: 1
      reclaimable: true
