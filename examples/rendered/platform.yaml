---
apiVersion: v1
kind: Namespace
metadata:
  name: assistant
  labels:
    example.com/tier: accelerated
---
# No tier label, so no ClusterQueue selects it and it gets no LocalQueue.
apiVersion: v1
kind: Namespace
metadata:
  name: playground
---
apiVersion: v1
kind: Namespace
metadata:
  name: search
  labels:
    example.com/tier: services
---
apiVersion: v1
kind: LimitRange
metadata:
  name: default-requests
  namespace: assistant
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/default-requests
spec:
  limits:
  - type: Container
    defaultRequest:
      cpu: 100m
      memory: 64Mi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: default-requests
  namespace: playground
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/default-requests
spec:
  limits:
  - type: Container
    defaultRequest:
      cpu: 100m
      memory: 64Mi
---
apiVersion: v1
kind: LimitRange
metadata:
  name: default-requests
  namespace: search
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/default-requests
spec:
  limits:
  - type: Container
    defaultRequest:
      cpu: 100m
      memory: 64Mi
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: chat
  namespace: assistant
  annotations:
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/assistant/chat
data:
  config.yaml: |
    group:
      name: chat
      roles:
      - prefill
      - decode
      size: 2
    roles:
      decode:
        instances:
        - address: chat-decode-0.s-chat-decode
        - address: chat-decode-1.s-chat-decode
        size: 2
      prefill:
        instances:
        - address: chat-prefill-0.chat-prefill
        size: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: h100
spec:
  nodeLabels:
    example.com/accelerator: h100
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: on-demand
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: accelerated
spec:
  namespaceSelector:
    matchLabels:
      example.com/tier: accelerated
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: h100
      resources:
      - name: cpu
        nominalQuota: 256
      - name: memory
        nominalQuota: 2Ti
      - name: nvidia.com/gpu
        nominalQuota: 16 # two nodes
---
# Every namespace that a ClusterQueue selects gets a LocalQueue named "default".
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: services
spec:
  namespaceSelector:
    matchLabels:
      example.com/tier: services
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: on-demand
      resources:
      - name: cpu
        nominalQuota: 48
      - name: memory
        nominalQuota: 192Gi
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: assistant
  labels:
    kueue.x-k8s.io/auto-generated: "true"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    cli-utils.sigs.k8s.io/on-remove: keep
    precast.dev/generated-by: local-queues
    precast.dev/source: ClusterQueue/accelerated
spec:
  clusterQueue: accelerated
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: default
  namespace: search
  labels:
    kueue.x-k8s.io/auto-generated: "true"
  annotations:
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    cli-utils.sigs.k8s.io/on-remove: keep
    precast.dev/generated-by: local-queues
    precast.dev/source: ClusterQueue/services
spec:
  clusterQueue: services
---
# The children's shares must fit in their parent's.
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  capability: {cpu: "128", memory: 512Gi}
  deserved: {cpu: "96", memory: 384Gi}
  weight: 1
  reclaimable: true
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: evaluation
spec:
  parent: research
  deserved: {cpu: "32", memory: 128Gi}
  weight: 1
  reclaimable: true
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: pretraining
spec:
  parent: research
  weight: 3 # the flagship run
  deserved: {cpu: "64", memory: 256Gi}
  reclaimable: true
---
apiVersion: v1
kind: Service
metadata:
  name: s-chat-decode
  namespace: assistant
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
    rbg.workloads.x-k8s.io/role-name: decode
  annotations:
    rbg.workloads.x-k8s.io/role-size: "2"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/assistant/chat
spec:
  type: ClusterIP
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: decode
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
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: chat-prefill
  namespace: assistant
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
    rbg.workloads.x-k8s.io/role-name: prefill
  annotations:
    rbg.workloads.x-k8s.io/role-size: "1"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/assistant/chat
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    restartPolicy: RecreateGroupOnPodRestart
    leaderTemplate:
      metadata:
        labels:
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
          rbg.workloads.x-k8s.io/role-name: prefill
      spec:
        containers:
        - name: server
          image: registry.example.com/assistant/server:0.9.2
          args:
          - --phase=prefill
          - --gpus=4
          resources:
            requests:
              cpu: "16"
              memory: 128Gi
            limits:
              nvidia.com/gpu: "4"
          volumeMounts:
          - name: rbg-cluster-config
            mountPath: /etc/rbg
            readOnly: true
          env:
          - name: RBG_GROUP_NAME
            value: chat
          - name: RBG_ROLE_INDEX
            valueFrom:
              fieldRef:
                fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
          - name: RBG_ROLE_NAME
            value: prefill
        volumes:
        - name: rbg-cluster-config
          configMap:
            name: chat
            items:
            - key: config.yaml
              path: config.yaml
    workerTemplate:
      metadata:
        labels:
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
          rbg.workloads.x-k8s.io/role-name: prefill
      spec:
        containers:
        - name: server
          image: registry.example.com/assistant/server:0.9.2
          args:
          - --phase=prefill
          - --gpus=4
          resources:
            requests:
              cpu: "16"
              memory: 128Gi
            limits:
              nvidia.com/gpu: "4"
          volumeMounts:
          - name: rbg-cluster-config
            mountPath: /etc/rbg
            readOnly: true
          env:
          - name: RBG_GROUP_NAME
            value: chat
          - name: RBG_ROLE_INDEX
            valueFrom:
              fieldRef:
                fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
          - name: RBG_ROLE_NAME
            value: prefill
        volumes:
        - name: rbg-cluster-config
          configMap:
            name: chat
            items:
            - key: config.yaml
              path: config.yaml
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: frontend
  namespace: search
  annotations:
    precast.dev/generated-by: decorators
    precast.dev/source: ResourceGraphDefinition/disruption-budgets
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: frontend
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: chat-decode
  namespace: assistant
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
    rbg.workloads.x-k8s.io/role-name: decode
  annotations:
    rbg.workloads.x-k8s.io/role-size: "2"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/assistant/chat
spec:
  replicas: 2
  serviceName: s-chat-decode
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: chat
      rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
      rbg.workloads.x-k8s.io/role-name: decode
  template:
    metadata:
      labels:
        rbg.workloads.x-k8s.io/group-name: chat
        rbg.workloads.x-k8s.io/group-uid: "82387fc4b4060c1d70662d36734261f3c0aeb994"
        rbg.workloads.x-k8s.io/role-name: decode
    spec:
      containers:
      - name: server
        image: registry.example.com/assistant/server:0.9.2
        args:
        - --phase=decode
        - --gpus=2
        resources:
          requests:
            cpu: "16"
            memory: 128Gi
          limits:
            nvidia.com/gpu: "2"
        volumeMounts:
        - name: rbg-cluster-config
          mountPath: /etc/rbg
          readOnly: true
        env:
        - name: RBG_GROUP_NAME
          value: chat
        - name: RBG_ROLE_INDEX
          valueFrom:
            fieldRef:
              fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
        - name: RBG_ROLE_NAME
          value: decode
      volumes:
      - name: rbg-cluster-config
        configMap:
          name: chat
          items:
          - key: config.yaml
            path: config.yaml
