apiVersion: v1
kind: Namespace
metadata:
  name: assistant
  labels:
    example.com/tier: accelerated
---
# One pod template, two roles. Each role becomes a workload.
apiVersion: workloads.x-k8s.io/v1alpha1
kind: RoleBasedGroup
metadata:
  name: chat
  namespace: assistant
spec:
  roleTemplates:
  - name: server
    template:
      spec:
        containers:
        - name: server
          image: registry.example.com/assistant/server:0.9.2
          args: ["--phase={{ .phase }}", "--gpus={{ .gpus }}"]
          resources:
            requests:
              cpu: "16"
              memory: 128Gi
            limits:
              nvidia.com/gpu: "{{ .gpus }}"
  roles:
  - name: prefill
    workload:
      apiVersion: leaderworkerset.x-k8s.io/v1
      kind: LeaderWorkerSet
    leaderWorkerSet:
      size: 2
    templateRef:
      name: server
      vars: {phase: prefill, gpus: 4}
  - name: decode
    replicas: 2
    templateRef:
      name: server
      vars: {phase: decode, gpus: 2}
