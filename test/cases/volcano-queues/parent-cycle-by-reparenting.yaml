about: Moving a queue under its own child is refused, though upstream admits it.
basis: 'design: precast'
function: volcano-queues
items:
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: org
  spec:
    parent: team
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: team
  spec:
    parent: org
base:
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: org
  spec:
    parent: root
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata:
    name: team
  spec:
    parent: org
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: volcano-queues/parent-cycle
    field: spec.parent
    line: "parent: team"
    kind: Queue
    name: org
    mentions:
    - parent
  - severity: error
    rule: volcano-queues/parent-cycle
    field: spec.parent
    line: "parent: org"
    kind: Queue
    name: team
    mentions:
    - parent
