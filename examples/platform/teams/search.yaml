apiVersion: v1
kind: Namespace
metadata:
  name: search
  labels:
    example.com/tier: services
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: frontend
  namespace: search
spec:
  replicas: 3 # one for each zone
  selector:
    matchLabels:
      app: frontend
  template:
    metadata:
      labels:
        app: frontend
    spec:
      containers:
      - name: frontend
        image: registry.example.com/search/frontend:2.4.1
        ports:
        - name: http
          containerPort: 8080
        resources:
          requests:
            cpu: 500m
            memory: 512Mi
---
apiVersion: v1
kind: Service
metadata:
  name: frontend
  namespace: search
spec:
  selector:
    app: frontend
  ports:
  - name: http
    port: 80
    targetPort: http
