---
apiVersion: v1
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
        - address: chat-decode-0.chat-decode
        - address: chat-decode-1.chat-decode
        size: 2
      prefill:
        instances:
        - address: chat-prefill-0.s-chat-prefill
        - address: chat-prefill-1.s-chat-prefill
        - address: chat-prefill-2.s-chat-prefill
        - address: chat-prefill-3.s-chat-prefill
        size: 4
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
  name: chat
  namespace: chat
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-size: "2"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: decode
  name: s-chat-decode
  namespace: chat
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/component-name: leader
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: decode
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-size: "4"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: prefill
  name: s-chat-prefill
  namespace: chat
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: prefill
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "1"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-instance-pattern: Stateless
    rbg.workloads.x-k8s.io/role-size: "3"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: router
  name: s-chat-router
  namespace: chat
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: router
  type: ClusterIP
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-size: "2"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: decode
  name: chat-decode
  namespace: chat
spec:
  leaderWorkerTemplate:
    leaderTemplate:
      metadata:
        labels:
          example.com/model: qwen3-235b
          rbg.workloads.x-k8s.io/component-name: leader
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
          rbg.workloads.x-k8s.io/role-name: decode
      spec:
        containers:
        - args:
          - --host=0.0.0.0
          - --port=8000
          - --log-level=info
          - --disaggregation-mode=decode
          - --model-path=/models/qwen3-235b
          - --tp=16
          - --nnodes=$(RBG_LWP_GROUP_SIZE)
          - --node-rank=$(RBG_LWP_WORKER_INDEX)
          - --dist-init-addr=$(RBG_LWP_LEADER_ADDRESS):5000
          command:
          - python3
          - -m
          - sglang.launch_server
          env:
          - name: RBG_COMPONENT_INDEX
            value: "0"
          - name: RBG_COMPONENT_NAME
            value: leader
          - name: RBG_GROUP_NAME
            value: chat
          - name: RBG_ROLE_INDEX
            valueFrom:
              fieldRef:
                fieldPath: metadata.labels['leaderworkerset.sigs.k8s.io/group-index']
          - name: RBG_ROLE_INSTANCE_NAME
            value: chat-decode-$(RBG_ROLE_INDEX)
          - name: RBG_ROLE_NAME
            value: decode
          - name: RBG_LWP_LEADER_ADDRESS
            value: $(LWS_LEADER_ADDRESS)
          - name: RBG_LWP_WORKER_INDEX
            value: $(LWS_WORKER_INDEX)
          - name: RBG_LWP_GROUP_SIZE
            value: $(LWS_GROUP_SIZE)
          image: registry.example.com/sglang:v0.5.1
          name: server
          ports:
          - containerPort: 8000
            name: http
          readinessProbe:
            httpGet:
              path: /health
              port: http
          resources:
            limits:
              memory: 512Gi
              nvidia.com/gpu: "8"
          volumeMounts:
          - mountPath: /models
            name: models
            readOnly: true
          - mountPath: /etc/rbg
            name: rbg-cluster-config
            readOnly: true
        volumes:
        - name: models
          persistentVolumeClaim:
            claimName: models
            readOnly: true
        - configMap:
            items:
            - key: config.yaml
              path: config.yaml
            name: chat
          name: rbg-cluster-config
    restartPolicy: RecreateGroupOnPodRestart
    size: 2
    workerTemplate:
      metadata:
        labels:
          example.com/model: qwen3-235b
          rbg.workloads.x-k8s.io/component-name: worker
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
          rbg.workloads.x-k8s.io/role-name: decode
      spec:
        containers:
        - args:
          - --host=0.0.0.0
          - --port=8000
          - --log-level=info
          - --disaggregation-mode=decode
          - --model-path=/models/qwen3-235b
          - --tp=16
          - --nnodes=$(RBG_LWP_GROUP_SIZE)
          - --node-rank=$(RBG_LWP_WORKER_INDEX)
          - --dist-init-addr=$(RBG_LWP_LEADER_ADDRESS):5000
          command:
          - python3
          - -m
          - sglang.launch_server
          env:
          - name: RBG_COMPONENT_NAME
            value: worker
          - name: RBG_GROUP_NAME
            value: chat
          - name: RBG_ROLE_INDEX
            valueFrom:
              fieldRef:
                fieldPath: metadata.labels['leaderworkerset.sigs.k8s.io/group-index']
          - name: RBG_ROLE_INSTANCE_NAME
            value: chat-decode-$(RBG_ROLE_INDEX)
          - name: RBG_ROLE_NAME
            value: decode
          - name: RBG_LWP_LEADER_ADDRESS
            value: $(LWS_LEADER_ADDRESS)
          - name: RBG_LWP_WORKER_INDEX
            value: $(LWS_WORKER_INDEX)
          - name: RBG_LWP_GROUP_SIZE
            value: $(LWS_GROUP_SIZE)
          image: registry.example.com/sglang:v0.5.1
          name: server
          ports:
          - containerPort: 8000
            name: http
          resources:
            limits:
              memory: 512Gi
              nvidia.com/gpu: "8"
          volumeMounts:
          - mountPath: /models
            name: models
            readOnly: true
          - mountPath: /etc/rbg
            name: rbg-cluster-config
            readOnly: true
        volumes:
        - name: models
          persistentVolumeClaim:
            claimName: models
            readOnly: true
        - configMap:
            items:
            - key: config.yaml
              path: config.yaml
            name: chat
          name: rbg-cluster-config
  replicas: 2
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-size: "4"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: prefill
  name: chat-prefill
  namespace: chat
spec:
  podManagementPolicy: Parallel
  replicas: 4
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: chat
      rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
      rbg.workloads.x-k8s.io/role-name: prefill
  serviceName: s-chat-prefill
  template:
    metadata:
      labels:
        example.com/model: qwen3-235b
        rbg.workloads.x-k8s.io/group-name: chat
        rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
        rbg.workloads.x-k8s.io/role-name: prefill
    spec:
      containers:
      - args:
        - --host=0.0.0.0
        - --port=8000
        - --log-level=info
        - --disaggregation-mode=prefill
        - --model-path=/models/qwen3-235b
        - --tp=8
        command:
        - python3
        - -m
        - sglang.launch_server
        env:
        - name: RBG_COMPONENT_INDEX
          value: "0"
        - name: RBG_COMPONENT_NAME
          value: prefill
        - name: RBG_GROUP_NAME
          value: chat
        - name: RBG_ROLE_INDEX
          valueFrom:
            fieldRef:
              fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
        - name: RBG_ROLE_INSTANCE_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        - name: RBG_ROLE_NAME
          value: prefill
        image: registry.example.com/sglang:v0.5.1
        name: server
        ports:
        - containerPort: 8000
          name: http
        readinessProbe:
          httpGet:
            path: /health
            port: http
        resources:
          limits:
            memory: 512Gi
            nvidia.com/gpu: "8"
        volumeMounts:
        - mountPath: /models
          name: models
          readOnly: true
        - mountPath: /etc/rbg
          name: rbg-cluster-config
          readOnly: true
      volumes:
      - name: models
        persistentVolumeClaim:
          claimName: models
          readOnly: true
      - configMap:
          items:
          - key: config.yaml
            path: config.yaml
          name: chat
        name: rbg-cluster-config
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: "1"
    config.kubernetes.io/depends-on: apps/namespaces/chat/StatefulSet/chat-prefill
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
    rbg.workloads.x-k8s.io/role-instance-pattern: Stateless
    rbg.workloads.x-k8s.io/role-size: "3"
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: router
  name: chat-router
  namespace: chat
spec:
  replicas: 3
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: chat
      rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
      rbg.workloads.x-k8s.io/role-name: router
  template:
    metadata:
      labels:
        example.com/model: qwen3-235b
        rbg.workloads.x-k8s.io/group-name: chat
        rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
        rbg.workloads.x-k8s.io/role-name: router
    spec:
      containers:
      - args:
        - --host=0.0.0.0
        - --port=8000
        - --log-level=info
        - --pd-disaggregation
        - --prefill=http://s-chat-prefill:8000
        - --decode=http://s-chat-decode:8000
        command:
        - python3
        - -m
        - sglang_router.launch_router
        env:
        - name: RBG_COMPONENT_INDEX
          value: "0"
        - name: RBG_COMPONENT_NAME
          value: router
        - name: RBG_GROUP_NAME
          value: chat
        - name: RBG_ROLE_INSTANCE_NAME
          valueFrom:
            fieldRef:
              fieldPath: metadata.name
        - name: RBG_ROLE_NAME
          value: router
        image: registry.example.com/sglang:v0.5.1
        name: server
        ports:
        - containerPort: 8000
          name: http
        readinessProbe:
          httpGet:
            path: /health
            port: http
        resources:
          limits:
            memory: 2Gi
