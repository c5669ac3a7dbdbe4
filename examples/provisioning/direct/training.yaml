apiVersion: v1
kind: Namespace
metadata:
  name: training
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  namespace: training
  annotations:
    # Asks for nodes for all 16 pods at once.
    precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
spec:
  parallelism: 16
  completions: 16
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: trainer
          image: registry.example.com/trainer:3.2
          resources:
            requests:
              cpu: '32'
              memory: 256Gi
              nvidia.com/gpu: 8
            limits:
              nvidia.com/gpu: 8
