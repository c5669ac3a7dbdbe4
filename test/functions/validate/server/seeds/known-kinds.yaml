apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: { name: gpu }
spec:
  cohortName: research
  namespaceSelector: { matchExpressions: [{ key: team, operator: In, values: [vision] }] }
  queueingStrategy: StrictFIFO
  stopPolicy: None
  fairSharing: { weight: 2 }
  flavorFungibility: { whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor }
  preemption:
    reclaimWithinCohort: Any
    withinClusterQueue: LowerPriority
    borrowWithinCohort: { policy: LowerPriority, maxPriorityThreshold: 100 }
  admissionChecksStrategy: { admissionChecks: [{ name: capacity, onFlavors: [fast] }] }
  resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
        - name: fast
          resources:
            - { name: cpu, nominalQuota: 64, borrowingLimit: '16' }
            - { name: nvidia.com/gpu, nominalQuota: '8', lendingLimit: 4 }
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: { name: cpu }
spec:
  cohort: research
  namespaceSelector: { matchLabels: { team: speech } }
  admissionChecks: [capacity]
  resourceGroups:
    - coveredResources: [memory]
      flavors: [{ name: plain, resources: [{ name: memory, nominalQuota: 512Gi, borrowingLimit: 64Gi }] }]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: { name: research }
spec:
  parentName: company
  fairSharing: { weight: 500m }
  resourceGroups:
    - coveredResources: [cpu]
      flavors: [{ name: plain, resources: [{ name: cpu, nominalQuota: 100 }] }]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: { name: default, namespace: default, labels: { team: vision } }
spec: { clusterQueue: gpu, stopPolicy: Hold, fairSharing: { weight: '1' } }
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: { name: fast }
spec:
  topologyName: racks
  nodeLabels: { example.com/pool: fast }
  nodeTaints: [{ key: example.com/gpu, value: 'true', effect: NoSchedule }]
  tolerations:
    - { key: example.com/gpu, operator: Exists, effect: NoSchedule }
    - { key: example.com/spot, operator: Equal, value: soon, effect: NoExecute, tolerationSeconds: 30 }
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: { name: racks }
spec: { levels: [{ nodeLabel: example.com/rack }, { nodeLabel: kubernetes.io/hostname }] }
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: { name: capacity }
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: { apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: capacity }
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: { name: capacity }
spec:
  provisioningClassName: check-capacity.autoscaling.x-k8s.io
  managedResources: [nvidia.com/gpu]
  parameters: { ValidUntilSeconds: '600' }
  podSetMergePolicy: IdenticalPodTemplates
  retryStrategy: { backoffLimitCount: 2, backoffBaseSeconds: 60, backoffMaxSeconds: 600 }
  podSetUpdates: { nodeSelector: [{ key: example.com/request, valueFromProvisioningClassDetail: RequestKey }] }
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: { name: urgent }
value: 1000
description: Ahead of the rest
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: { name: train, namespace: default }
spec:
  provisioningClassName: check-capacity.autoscaling.x-k8s.io
  parameters: { ValidUntilSeconds: '600' }
  podSets: [{ count: 4, podTemplateRef: { name: worker } }]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: { name: vision }
spec:
  parent: research
  weight: 2
  priority: 10
  reclaimable: true
  capability: { cpu: 64, memory: 256Gi }
  deserved: { cpu: '32' }
  guarantee: { resource: { cpu: 8 } }
  affinity: { nodeGroupAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [fast] } }
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: { name: train, namespace: default }
spec:
  queue: vision
  minMember: 4
  minTaskMember: { worker: 3 }
  minResources: { cpu: '16' }
  priorityClassName: urgent
  networkTopology: { mode: hard, highestTierAllowed: 2 }
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: { name: serve, namespace: default }
spec:
  replicas: 2
  startupPolicy: LeaderReady
  networkConfig: { subdomainPolicy: UniquePerReplica }
  rolloutStrategy: { type: RollingUpdate, rollingUpdateConfiguration: { maxSurge: 1, maxUnavailable: 50%, partition: 0 } }
  leaderWorkerTemplate:
    size: 4
    restartPolicy: RecreateGroupOnPodRestart
    subGroupPolicy: { subGroupSize: 2 }
    leaderTemplate:
      metadata: { labels: { role: leader } }
      spec:
        containers:
          - name: leader
            image: example.com/serve:2
            ports: [{ name: http, containerPort: 8000 }]
            readinessProbe: { httpGet: { path: /ready, port: 8000 } }
    workerTemplate:
      spec:
        tolerations: [{ key: example.com/gpu, operator: Exists }]
        containers:
          - name: worker
            image: example.com/serve:2
            env: [{ name: RANK, valueFrom: { fieldRef: { fieldPath: metadata.name } } }]
            resources: { limits: { nvidia.com/gpu: 8, memory: 64Gi } }
            volumeMounts: [{ name: shared, mountPath: /dev/shm }]
        volumes: [{ name: shared, emptyDir: { medium: Memory } }]
