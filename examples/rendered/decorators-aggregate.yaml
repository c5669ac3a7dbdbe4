---
apiVersion: v1
kind: ConfigMap
metadata:
  name: scrape-targets
  namespace: monitoring
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/scrape-targets
data:
  targets.txt: |
    tiles.maps:9090
    planner.routing:8081
---
apiVersion: v1
kind: Service
metadata: {name: tiles, namespace: maps}
spec:
  selector: {app: tiles}
  ports:
    - {name: web, port: 80}
    - {name: metrics, port: 9090}
---
apiVersion: v1
kind: Service
metadata: {name: cache, namespace: routing}
spec:
  selector: {app: cache}
  ports:
    - {port: 6379}
---
apiVersion: v1
kind: Service
metadata: {name: planner, namespace: routing}
spec:
  selector: {app: planner}
  ports:
    - {name: metrics, port: 8081}
