about: Run on its own output, the function adds no second flag and no second role.
basis: 'design: precast'
function: provisioning
config:
  crd: assume
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: cluster-autoscaler
    namespace: kube-system
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: cluster-autoscaler
    template:
      metadata:
        labels:
          app: cluster-autoscaler
      spec:
        serviceAccountName: cluster-autoscaler
        containers:
        - name: cluster-autoscaler
          image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
          command:
          - ./cluster-autoscaler
          - --cloud-provider=aws
          - --expander=least-waste
          - --enable-provisioning-requests=true
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: precast-provisioning
    annotations:
      precast.dev/generated-by: provisioning
  rules:
  - apiGroups:
    - autoscaling.x-k8s.io
    resources:
    - provisioningrequests
    - provisioningrequests/status
    verbs:
    - get
    - list
    - watch
    - update
    - patch
  - apiGroups:
    - ""
    resources:
    - podtemplates
    verbs:
    - get
    - list
    - watch
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: precast-provisioning
    annotations:
      precast.dev/generated-by: provisioning
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: precast-provisioning
  subjects:
  - kind: ServiceAccount
    name: cluster-autoscaler
    namespace: kube-system
expect:
  ok: true
  objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cluster-autoscaler
      namespace: kube-system
    spec:
      template:
        spec:
          containers:
          - command:
            - ./cluster-autoscaler
            - --cloud-provider=aws
            - --expander=least-waste
            - --enable-provisioning-requests=true
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: precast-provisioning
    rules:
    - apiGroups:
      - autoscaling.x-k8s.io
      resources:
      - provisioningrequests
      - provisioningrequests/status
      verbs:
      - get
      - list
      - watch
      - update
      - patch
    - apiGroups:
      - ""
      resources:
      - podtemplates
      verbs:
      - get
      - list
      - watch
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: precast-provisioning
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: precast-provisioning
    subjects:
    - kind: ServiceAccount
      name: cluster-autoscaler
      namespace: kube-system
  count:
    ClusterRole: 1
    ClusterRoleBinding: 1
