---
apiVersion: v1
kind: ConfigMap
metadata:
  name: chat
  namespace: chat
  annotations:
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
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
---
apiVersion: v1
kind: Service
metadata:
  name: s-chat-decode
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: decode
  annotations:
    rbg.workloads.x-k8s.io/role-size: "2"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
spec:
  type: ClusterIP
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: decode
    rbg.workloads.x-k8s.io/component-name: leader
---
apiVersion: v1
kind: Service
metadata:
  name: s-chat-prefill
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: prefill
  annotations:
    rbg.workloads.x-k8s.io/role-size: "4"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
spec:
  type: ClusterIP
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: prefill
---
apiVersion: v1
kind: Service
metadata:
  name: s-chat-router
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: router
  annotations:
    rbg.workloads.x-k8s.io/role-instance-pattern: Stateless
    rbg.workloads.x-k8s.io/role-size: "3"
    argocd.argoproj.io/sync-wave: "1"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
spec:
  type: ClusterIP
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/role-name: router
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: chat-decode
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: decode
  annotations:
    rbg.workloads.x-k8s.io/role-size: "2"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
spec:
  replicas: 2
  leaderWorkerTemplate:
    size: 2
    restartPolicy: RecreateGroupOnPodRestart
    leaderTemplate:
      metadata:
        labels:
          example.com/model: qwen3-235b
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
          rbg.workloads.x-k8s.io/role-name: decode
          rbg.workloads.x-k8s.io/component-name: leader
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
          - name: rbg-cluster-config
            mountPath: /etc/rbg
            readOnly: true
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
        volumes:
        - name: models
          persistentVolumeClaim:
            claimName: models
            readOnly: true
        - name: rbg-cluster-config
          configMap:
            name: chat
            items:
            - key: config.yaml
              path: config.yaml
    workerTemplate:
      metadata:
        labels:
          example.com/model: qwen3-235b
          rbg.workloads.x-k8s.io/group-name: chat
          rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
          rbg.workloads.x-k8s.io/role-name: decode
          rbg.workloads.x-k8s.io/component-name: worker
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
          - name: rbg-cluster-config
            mountPath: /etc/rbg
            readOnly: true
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
        volumes:
        - name: models
          persistentVolumeClaim:
            claimName: models
            readOnly: true
        - name: rbg-cluster-config
          configMap:
            name: chat
            items:
            - key: config.yaml
              path: config.yaml
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: chat-prefill
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: prefill
  annotations:
    rbg.workloads.x-k8s.io/role-size: "4"
    argocd.argoproj.io/sync-wave: "0"
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
spec:
  replicas: 4
  serviceName: s-chat-prefill
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      rbg.workloads.x-k8s.io/group-name: chat
      rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
      rbg.workloads.x-k8s.io/role-name: prefill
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
        - name: rbg-cluster-config
          mountPath: /etc/rbg
          readOnly: true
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
      volumes:
      - name: models
        persistentVolumeClaim:
          claimName: models
          readOnly: true
      - name: rbg-cluster-config
        configMap:
          name: chat
          items:
          - key: config.yaml
            path: config.yaml
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat-router
  namespace: chat
  labels:
    rbg.workloads.x-k8s.io/group-name: chat
    rbg.workloads.x-k8s.io/group-uid: c40c36b46926eec274d66ca5e15c9c5e6ca7b08b
    rbg.workloads.x-k8s.io/role-name: router
  annotations:
    rbg.workloads.x-k8s.io/role-instance-pattern: Stateless
    rbg.workloads.x-k8s.io/role-size: "3"
    argocd.argoproj.io/sync-wave: "1"
    config.kubernetes.io/depends-on: apps/namespaces/chat/StatefulSet/chat-prefill
    precast.dev/generated-by: role-groups
    precast.dev/source: RoleBasedGroup/chat/chat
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
