apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: default
  labels: { app: shop, example.com/tier: front }
  annotations: { example.com/owner: Team Shop }
  finalizers: [example.com/drain]
spec:
  replicas: 3
  minReadySeconds: 5
  progressDeadlineSeconds: 90
  revisionHistoryLimit: 4
  selector:
    matchLabels: { app: shop }
    matchExpressions: [{ key: track, operator: In, values: [stable] }]
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: shop, track: stable }
      annotations: { example.com/scrape: 'true' }
    spec:
      serviceAccountName: shop
      terminationGracePeriodSeconds: 40
      imagePullSecrets: [{ name: registry }]
      securityContext:
        runAsUser: 1000
        fsGroup: 2000
        fsGroupChangePolicy: OnRootMismatch
        supplementalGroups: [3000]
        seccompProfile: { type: RuntimeDefault }
        sysctls: [{ name: net.core.somaxconn, value: '1024' }]
      initContainers:
        - { name: migrate, image: example.com/migrate:2, command: [migrate, up] }
        - name: proxy
          image: example.com/proxy:1
          restartPolicy: Always
          startupProbe: { tcpSocket: { port: 15000 }, failureThreshold: 30 }
      containers:
        - name: web
          image: example.com/shop:4
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          args: [--verbose]
          ports:
            - { name: http, containerPort: 8080, protocol: TCP }
            - { name: metrics, containerPort: 9090 }
          env:
            - { name: MODE, value: live }
            - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
            - { name: TRACK, valueFrom: { fieldRef: { fieldPath: "metadata.labels['track']" } } }
            - { name: HEAP, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
            - { name: TOKEN, valueFrom: { secretKeyRef: { name: shop, key: token, optional: true } } }
          envFrom:
            - { prefix: SHOP_, configMapRef: { name: shop } }
            - secretRef: { name: shop }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { cpu: 1, memory: 512Mi }
          livenessProbe:
            httpGet: { path: /live, port: http, scheme: HTTP, httpHeaders: [{ name: X-Probe, value: live }] }
            periodSeconds: 10
            successThreshold: 1
            terminationGracePeriodSeconds: 5
          readinessProbe: { grpc: { port: 9090 }, initialDelaySeconds: 3, timeoutSeconds: 2 }
          lifecycle:
            postStart: { exec: { command: [warm] } }
            preStop: { sleep: { seconds: 10 } }
          securityContext:
            allowPrivilegeEscalation: false
            privileged: false
            runAsGroup: 1000
            capabilities: { drop: [ALL] }
            appArmorProfile: { type: Localhost, localhostProfile: shop }
          volumeMounts:
            - { name: settings, mountPath: /etc/shop, subPath: shop.ini, readOnly: true }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: settings
          configMap: { name: shop, defaultMode: 0644, items: [{ key: shop.ini, path: shop.ini, mode: 0400 }] }
        - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 1Gi } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: store, namespace: default }
spec:
  serviceName: store
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  selector: { matchLabels: { app: store } }
  template:
    metadata: { labels: { app: store } }
    spec:
      restartPolicy: Always
      priorityClassName: storage
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{ key: example.com/disk, operator: In, values: [ssd] }]
                matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
          preferredDuringSchedulingIgnoredDuringExecution:
            - { weight: 10, preference: { matchExpressions: [{ key: cores, operator: Gt, values: ['8'] }] } }
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: store } }, namespaces: [default] }
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 50
              podAffinityTerm: { topologyKey: example.com/rack, labelSelector: { matchExpressions: [{ key: app, operator: Exists }] } }
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 2
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          labelSelector: { matchLabels: { app: store } }
          matchLabelKeys: [revision]
      containers:
        - name: store
          image: example.com/store:9
          volumeMounts: [{ name: data, mountPath: /data }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 10Gi } } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent, namespace: default }
spec:
  selector: { matchLabels: { app: agent } }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 10%, maxSurge: 0 } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      nodeSelector: { kubernetes.io/os: linux }
      tolerations:
        - operator: Exists
        - { key: example.com/drain, operator: Equal, value: soon, effect: NoExecute, tolerationSeconds: 60 }
      containers:
        - name: agent
          image: example.com/agent:1
          ports: [{ containerPort: 9100, hostPort: 9100 }]
          securityContext: { privileged: true }
          volumeMounts: [{ name: logs, mountPath: /logs, mountPropagation: Bidirectional }]
      volumes: [{ name: logs, hostPath: { path: /var/log, type: Directory } }]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cache
  namespace: default
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: cache, uid: owner-1, controller: true }]
spec:
  replicas: 2
  selector: { matchLabels: { app: cache } }
  template:
    metadata: { labels: { app: cache } }
    spec: { containers: [{ name: cache, image: example.com/cache:7 }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: relic, namespace: default }
spec:
  replicas: 1
  selector: { app: relic }
  template:
    metadata: { labels: { app: relic } }
    spec: { containers: [{ name: relic, image: example.com/relic:1 }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: train, namespace: default }
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  activeDeadlineSeconds: 3600
  ttlSecondsAfterFinished: 60
  suspend: true
  podReplacementPolicy: Failed
  successPolicy: { rules: [{ succeededIndexes: 0-2, succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: train, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] }
  template:
    spec:
      restartPolicy: Never
      subdomain: train
      schedulingGates: [{ name: example.com/quota }]
      resourceClaims: [{ name: fabric, resourceClaimTemplateName: fabric }]
      containers:
        - name: train
          image: example.com/train:3
          resources:
            claims: [{ name: fabric }]
            requests: { nvidia.com/gpu: 8, memory: 64Gi }
            limits: { nvidia.com/gpu: 8, hugepages-2Mi: 64Mi }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report, namespace: default }
spec:
  schedule: 15 2 * * mon-fri
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 300
  successfulJobsHistoryLimit: 2
  jobTemplate:
    metadata: { labels: { app: report } }
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: OnFailure
          activeDeadlineSeconds: 600
          containers: [{ name: report, image: example.com/report:1 }]
---
apiVersion: v1
kind: Pod
metadata: { name: debug, namespace: default, labels: { app: debug } }
spec:
  hostname: debug
  serviceAccountName: debug
  dnsPolicy: None
  dnsConfig: { nameservers: [192.0.2.53], searches: [example.com], options: [{ name: ndots, value: '2' }] }
  hostAliases: [{ ip: 192.0.2.7, hostnames: [db.example.com] }]
  readinessGates: [{ conditionType: example.com/ready }]
  os: { name: linux }
  shareProcessNamespace: true
  resources: { requests: { cpu: 1 }, limits: { cpu: 2, memory: 2Gi } }
  containers:
    - name: shell
      image: example.com/shell:1
      resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
      volumeDevices: [{ name: disk, devicePath: /dev/disk }]
      volumeMounts: [{ name: identity, mountPath: /identity, readOnly: true, recursiveReadOnly: IfPossible }]
  volumes:
    - { name: disk, persistentVolumeClaim: { claimName: disk } }
    - { name: keys, secret: { secretName: keys } }
    - { name: share, nfs: { server: files.example.com, path: /share } }
    - { name: vault, csi: { driver: vault.example.com, volumeAttributes: { role: debug } } }
    - name: work
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { app: debug } }
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
    - name: identity
      projected:
        sources:
          - serviceAccountToken: { path: token, expirationSeconds: 3600 }
          - configMap: { name: roots, items: [{ key: ca.crt, path: ca.crt }] }
          - downwardAPI:
              items:
                - { path: labels, fieldRef: { fieldPath: metadata.labels } }
                - { path: cpu, resourceFieldRef: { containerName: shell, resource: limits.cpu } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: worker, namespace: default }
template:
  metadata: { labels: { app: worker } }
  spec: { containers: [{ name: worker, image: example.com/worker:1 }] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: shop, namespace: default }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 3
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: '100' } } }
    - { type: External, external: { metric: { name: backlog }, target: { type: Value, value: '30' } } }
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 300
      selectPolicy: Min
      policies: [{ type: Percent, value: 10, periodSeconds: 60 }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: shop, namespace: default }
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchLabels: { app: shop } }
