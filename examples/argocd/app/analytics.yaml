apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: analytics
spec:
  parent: company
  deserved:
    cpu: "200"
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: ad-hoc
spec:
  parent: analytics
  deserved:
    cpu: "40"
---
# No namespace here: it goes to the Application's destination.
apiVersion: workloads.x-k8s.io/v1alpha1
kind: RoleBasedGroup
metadata:
  name: sql
spec:
  roles:
  - name: catalog
    template:
      spec:
        containers:
        - name: catalog
          image: registry.example.com/sql/catalog:3.1.0
  - name: gateway
    dependencies: [catalog]
    workload:
      apiVersion: apps/v1
      kind: Deployment
    template:
      spec:
        containers:
        - name: gateway
          image: registry.example.com/sql/gateway:3.1.0
