---
apiVersion: v1
kind: Namespace
metadata:
  name: storefront
  labels: {tier: production}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: storefront
spec:
  replicas: 3
  selector:
    matchLabels: {app: checkout}
  template:
    metadata:
      labels: {app: checkout}
    spec:
      containers:
        - {name: main, image: registry.example.com/checkout:2.1}
---
# One replica, by default, so it gets no budget.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mailer
  namespace: storefront
spec:
  selector:
    matchLabels: {app: mailer}
  template:
    metadata:
      labels: {app: mailer}
    spec:
      containers:
        - {name: main, image: registry.example.com/mailer:2.1}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: checkout
  namespace: storefront
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/disruption-budgets
spec:
  minAvailable: 2
  selector:
    matchLabels:
      app: checkout
