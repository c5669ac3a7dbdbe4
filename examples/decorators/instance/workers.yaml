apiVersion: example.com/v1alpha1
kind: Worker
metadata: {name: geocoder, namespace: maps}
spec:
  image: registry.example.com/geocoder:4.0
  port: 8080
  env: {REGION: north}
---
apiVersion: example.com/v1alpha1
kind: Worker
metadata: {name: importer, namespace: maps}
spec:
  image: registry.example.com/importer:1.7
  replicas: 1
