about: The conflict is found when the shorter path comes first too, though upstream would admit that order.
basis: 'design: precast'
function: volcano-queues
items:
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: lab
    annotations:
      volcano.sh/hierarchy: root/lab
      volcano.sh/hierarchy-weights: "1/2"
  spec: {}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: vision
    annotations:
      volcano.sh/hierarchy: root/lab/vision
      volcano.sh/hierarchy-weights: "1/2/4"
  spec: {}
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: volcano-queues/hierarchy-conflict
    field: metadata.annotations[volcano.sh/hierarchy]
    line: "volcano.sh/hierarchy: root/lab"
    kind: Queue
    name: lab
    mentions:
    - vision
