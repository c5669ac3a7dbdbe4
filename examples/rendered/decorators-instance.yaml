---
apiVersion: v1
kind: Service
metadata:
  name: geocoder
  namespace: maps
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: Worker/maps/geocoder
spec:
  selector:
    app: geocoder
  ports:
  - port: 8080
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: geocoder
  namespace: maps
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: Worker/maps/geocoder
spec:
  replicas: 2
  selector:
    matchLabels:
      app: geocoder
  template:
    metadata:
      labels:
        app: geocoder
    spec:
      containers:
      - name: main
        image: registry.example.com/geocoder:4.0
        env:
        - name: REGION
          value: north
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: importer
  namespace: maps
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: Worker/maps/importer
spec:
  replicas: 1
  selector:
    matchLabels:
      app: importer
  template:
    metadata:
      labels:
        app: importer
    spec:
      containers:
      - name: main
        image: registry.example.com/importer:1.7
