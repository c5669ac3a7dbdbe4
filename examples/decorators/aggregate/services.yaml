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
metadata: {name: planner, namespace: routing}
spec:
  selector: {app: planner}
  ports:
    - {name: metrics, port: 8081}
---
apiVersion: v1
kind: Service
metadata: {name: cache, namespace: routing}
spec:
  selector: {app: cache}
  ports:
    - {port: 6379}
