---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sql
  namespace: analytics
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/analytics/sql
data:
  config.yaml: |
    group:
      name: sql
      roles:
      - catalog
      size: 1
    roles:
      catalog:
        instances:
        - address: sql-catalog-0.s-sql-catalog
        size: 1
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: analytics
  annotations:
    argocd.argoproj.io/sync-wave: "-10"
spec:
  parent: company
  deserved:
    cpu: "200"
  weight: 1
  reclaimable: true
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: ad-hoc
  annotations:
    argocd.argoproj.io/sync-wave: "-9"
spec:
  parent: analytics
  deserved:
    cpu: "40"
  weight: 1
  reclaimable: true
---
apiVersion: v1
kind: Service
metadata:
  name: s-sql-catalog
  namespace: analytics
  labels:
    rbg.workloads.x-k8s.io/group-name: sql
    rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
    rbg.workloads.x-k8s.io/role-name: catalog
  annotations:
    rbg.workloads.x-k8s.io/role-size: "1"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/analytics/sql
spec:
  type: ClusterIP
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: sql
    rbg.workloads.x-k8s.io/role-name: catalog
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sql-catalog
  namespace: analytics
  labels:
    rbg.workloads.x-k8s.io/group-name: sql
    rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
    rbg.workloads.x-k8s.io/role-name: catalog
  annotations:
    rbg.workloads.x-k8s.io/role-size: "1"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/analytics/sql
spec:
  replicas: 1
  serviceName: s-sql-catalog
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: sql
      rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
      rbg.workloads.x-k8s.io/role-name: catalog
  template:
    metadata:
      labels:
        rbg.workloads.x-k8s.io/group-name: sql
        rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
        rbg.workloads.x-k8s.io/role-name: catalog
    spec:
      containers:
      - name: catalog
        image: registry.example.com/sql/catalog:3.1.0
        volumeMounts:
        - name: rbg-cluster-config
          mountPath: /etc/rbg
          readOnly: true
        env:
        - name: RBG_GROUP_NAME
          value: sql
        - name: RBG_ROLE_INDEX
          valueFrom:
            fieldRef:
              fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
        - name: RBG_ROLE_NAME
          value: catalog
      volumes:
      - name: rbg-cluster-config
        configMap:
          name: sql
          items:
          - key: config.yaml
            path: config.yaml
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sql-gateway
  namespace: analytics
  labels:
    rbg.workloads.x-k8s.io/group-name: sql
    rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
    rbg.workloads.x-k8s.io/role-name: gateway
  annotations:
    rbg.workloads.x-k8s.io/role-size: "1"
    argocd.argoproj.io/sync-wave: "1"
    config.kubernetes.io/depends-on: apps/namespaces/analytics/StatefulSet/sql-catalog
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/analytics/sql
spec:
  replicas: 1
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: sql
      rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
      rbg.workloads.x-k8s.io/role-name: gateway
  template:
    metadata:
      labels:
        rbg.workloads.x-k8s.io/group-name: sql
        rbg.workloads.x-k8s.io/group-uid: "1a926b7a34164cb2fbfc4a28ead9d2007f7846cd"
        rbg.workloads.x-k8s.io/role-name: gateway
    spec:
      containers:
      - name: gateway
        image: registry.example.com/sql/gateway:3.1.0
        env:
        - name: RBG_GROUP_NAME
          value: sql
        - name: RBG_ROLE_NAME
          value: gateway
