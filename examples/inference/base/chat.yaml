apiVersion: workloads.x-k8s.io/v1alpha2
kind: RoleBasedGroup
metadata:
  name: chat
  namespace: chat-dev
spec:
  roleTemplates:
  - name: sglang
    # Defaults. A role or a patch may override any of them, and the overlays change them for all roles.
    vars:
      image: registry.example.com/sglang:v0.5.1
      model: qwen3-8b
      gpus: 1
      memory: 32Gi
      port: 8000
      log_level: info
    template:
      metadata:
        labels:
          example.com/model: "{{ .model }}"
      spec:
        containers:
        - name: server
          image: "{{ .image }}"
          command: [python3, -m, '{{ .module | default "sglang.launch_server" }}']
          args:
          - --host=0.0.0.0
          - --port={{ .port }}
          - --log-level={{ .log_level }}
          # An element that prints nothing is dropped, and one that prints a list becomes its items.
          - "{{ if .mode }}--disaggregation-mode={{ .mode }}{{ end }}"
          - "{{ if .mode }}--model-path=/models/{{ .model }}{{ end }}"
          - "{{ if .mode }}--tp={{ mul .gpus (.nodes | default 1) }}{{ end }}"
          - "{{ if .rbg_extra_args }}{{ .rbg_extra_args }}{{ end }}"
          ports:
          - name: http
            containerPort: "{{ .port }}" # becomes an integer, as the field requires
          readinessProbe:
            httpGet: {path: /health, port: http}
          resources:
            limits:
              memory: "{{ .memory }}"
              nvidia.com/gpu: "{{ .gpus }}"
          volumeMounts:
          - {name: models, mountPath: /models, readOnly: true}
        volumes:
        - name: models
          persistentVolumeClaim: {claimName: models, readOnly: true}

  roles:
  # A StatefulSet.
  - name: prefill
    replicas: 1
    standalonePattern:
      templateRef:
        name: sglang
        vars:
          mode: prefill

  # A LeaderWorkerSet: each replica spans two nodes, and only its leader serves.
  - name: decode
    replicas: 1
    leaderWorkerPattern:
      size: 2
      templateRef:
        name: sglang
        vars:
          mode: decode
          nodes: 2
          rbg_extra_args:
          - --nnodes=$(RBG_LWP_GROUP_SIZE)
          - --node-rank=$(RBG_LWP_WORKER_INDEX)
          - --dist-init-addr=$(RBG_LWP_LEADER_ADDRESS):5000
      workerTemplatePatch:
        spec:
          containers:
          - name: server
            readinessProbe: null

  # A Deployment, with no GPU and no model.
  - name: router
    replicas: 1
    dependencies: [prefill]
    annotations:
      rbg.workloads.x-k8s.io/role-instance-pattern: Stateless
    standalonePattern:
      templateRef:
        name: sglang
        vars:
          module: sglang_router.launch_router
          memory: 2Gi
          rbg_extra_args:
          - --pd-disaggregation
          - --prefill=http://s-chat-prefill:8000
          - --decode=http://s-chat-decode:8000
        patch:
          spec:
            containers:
            - name: server
              resources:
                limits:
                  nvidia.com/gpu: null
              volumeMounts: null
            volumes: null
