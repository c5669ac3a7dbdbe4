apiVersion: workloads.x-k8s.io/v1alpha1
kind: RoleBasedGroup
metadata:
  name: embedder
spec:
  roles:
  - name: worker
    replicas: 1
    template:
      spec:
        containers:
        - name: server
          image: registry.example.com/embedder:1.7.0
          resources:
            limits:
              nvidia.com/gpu: 1
