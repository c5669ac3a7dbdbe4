apiVersion: v1
kind: Namespace
metadata:
  name: research
  labels:
    pool: gpu
---
# The generated LocalQueue "default" queues this Job, and Kueue makes its request.
apiVersion: batch/v1
kind: Job
metadata:
  name: finetune
  namespace: research
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: trainer
          image: registry.example.com/trainer:3.2
          resources:
            limits:
              nvidia.com/gpu: 8
