# No tier label, so no ClusterQueue selects it and it gets no LocalQueue.
apiVersion: v1
kind: Namespace
metadata:
  name: playground
