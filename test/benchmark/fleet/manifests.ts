// Manifests that src/ and chart/ share. Arguments are values for src/ and Helm actions for chart/;
// `labels` and `resources` are functions from an indentation to a block of text.

export const namespace = (team) => `apiVersion: v1
kind: Namespace
metadata:
  name: ${team.name}
  labels:
    example.com/queue-group: ${team.group}
    example.com/cost-center: ${team.costCenter}
    enable-vpa-recommendation: "true"
    pod-security.kubernetes.io/enforce: baseline`;

export const appLabels = (teamName, app) => `app.kubernetes.io/name: ${app.name}
app.kubernetes.io/part-of: ${teamName}
app.kubernetes.io/version: ${app.version}`;

export const deployment = (teamName, app, { labels, resources }) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${app.name}
  namespace: ${teamName}
  labels:
${labels(4)}
spec:
  replicas: ${app.replicas}
  selector:
    matchLabels:
      app.kubernetes.io/name: ${app.name}
  template:
    metadata:
      labels:
${labels(8)}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
      containers:
        - name: ${app.name}
          image: registry.example.com/${teamName}/${app.name}:${app.version}
          args: ["--listen=:8080", "--metrics=:9090"]
          ports:
            - name: http
              containerPort: 8080
            - name: metrics
              containerPort: 9090
          env:
            - name: LOG_LEVEL
              value: info
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: database
                  key: url
          resources:
${resources(12)}
          # Slow to start: it warms its cache first.
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            initialDelaySeconds: 15
          volumeMounts:
            - name: cache
              mountPath: /var/cache/app
      volumes:
        - name: cache
          emptyDir: {}`;

export const service = (teamName) => `apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: ${teamName}
spec:
  selector:
    app.kubernetes.io/name: api
  ports:
    - name: http
      port: 80
      targetPort: http`;

export const RESOURCE_FLAVOR = `apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: standard
spec:
  nodeLabels:
    example.com/pool: standard`;

export const clusterQueue = (queue) => `apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: ${queue.name}
spec:
  cohortName: fleet
  namespaceSelector:
    matchLabels:
      example.com/queue-group: ${queue.name}
  resourceGroups:
    - coveredResources: [cpu, memory, nvidia.com/gpu]
      flavors:
        - name: standard
          resources:
            - name: cpu
              nominalQuota: ${queue.cpu}
            - name: memory
              nominalQuota: ${queue.memory}
            - name: nvidia.com/gpu
              nominalQuota: ${queue.gpus}`;

export const volcanoQueue = (queue) => `apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: ${queue.name}
spec:
  parent: ${queue.parent}
  weight: 1
  reclaimable: true
  guarantee:
    resource:
      cpu: "${queue.guarantee}"
      memory: ${queue.guarantee}Gi
  deserved:
    cpu: "${queue.deserved}"
    memory: ${queue.deserved}Gi
  capability:
    cpu: "${queue.capability}"
    memory: ${queue.capability}Gi`;

export const verticalPodAutoscaler = (namespaceName, name) => `apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: ${name}-vpa
  namespace: ${namespaceName}
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: ${name}
  updatePolicy:
    updateMode: "Off"
  resourcePolicy:
    containerPolicies:
      - containerName: "*"
        minAllowed:
          memory: 50Mi
        maxAllowed:
          memory: 500Mi
        controlledResources: [memory]`;

export const limitRange = (namespaceName) => `apiVersion: v1
kind: LimitRange
metadata:
  name: ${namespaceName}-limits
  namespace: ${namespaceName}
spec:
  limits:
    - type: Container
      min:
        cpu: 100m
        memory: 128Mi`;

// Ends inside the container's requests, so that the two additions below can follow it.
export const serverPod = (vars) => `metadata:
  labels:
    app: sglang
    pd-role: "${vars.mode}"
spec:
  nodeSelector:
    example.com/pool: standard
  containers:
    - name: sglang
      image: registry.example.com/sglang:v0.5.1
      command:
        - python3
        - -m
        - sglang.launch_server
        - --model-path
        - "/models/${vars.model}"
        - --tp
        - "${vars.tp}"
        - --disaggregation-mode
        - "${vars.mode}"
        - --max-running-requests
        - "${vars.maxRunning}"
      env:
        - name: TP
          value: "${vars.tp}"
      resources:
        limits:
          nvidia.com/gpu: "${vars.tp}"
        requests:
          nvidia.com/gpu: "${vars.tp}"`;

export const WORKER_MEMORY = 'memory: 32Gi';
export const LEADER_PROBE = `readinessProbe:
  httpGet:
    path: /health
    port: 30000
  periodSeconds: 30`;
