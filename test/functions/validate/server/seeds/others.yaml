apiVersion: v1
kind: Service
metadata: { name: shop, namespace: default }
spec:
  type: ClusterIP
  selector: { app: shop }
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: http }
    - { name: dns, port: 53, targetPort: 5353, protocol: UDP }
---
apiVersion: v1
kind: Service
metadata: { name: edge, namespace: default }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  externalIPs: [192.0.2.10]
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [198.51.100.0/24]
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  ports: [{ port: 443, nodePort: 30443 }]
---
apiVersion: v1
kind: Service
metadata: { name: store, namespace: default }
spec: { clusterIP: None, publishNotReadyAddresses: true, selector: { app: store } }
---
apiVersion: v1
kind: Service
metadata: { name: billing, namespace: default }
spec: { type: ExternalName, externalName: billing.example.com }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop, namespace: default }
spec:
  ingressClassName: public
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: errors } }
  tls: [{ hosts: ['*.example.com'], secretName: shop-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: shop, port: { name: http } } } }
          - { path: /api, pathType: ImplementationSpecific, backend: { service: { name: api, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public }
spec:
  controller: example.com/ingress
  parameters: { apiGroup: example.com, kind: Settings, name: public, scope: Namespace, namespace: default }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: shop, namespace: default }
spec:
  podSelector: { matchLabels: { app: shop } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ namespaceSelector: { matchLabels: { team: edge } } }]
      ports: [{ port: http, protocol: TCP }]
  egress:
    - to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }]
      ports: [{ port: 5000, endPort: 5010 }]
---
apiVersion: v1
kind: ConfigMap
metadata: { name: shop, namespace: default }
immutable: true
data: { shop.ini: 'mode = live' }
binaryData: { logo.png: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: shop-tls, namespace: default }
type: kubernetes.io/tls
data: { tls.crt: aGVsbG8= }
stringData: { tls.key: not a key }
---
apiVersion: v1
kind: Secret
metadata: { name: registry, namespace: default }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths": {}}' }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: shop } }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop, namespace: default }
automountServiceAccountToken: false
imagePullSecrets: [{ name: registry }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds, namespace: default }
spec:
  limits:
    - type: Container
      min: { cpu: 100m }
      max: { cpu: 4, memory: 8Gi }
      default: { cpu: 1, memory: 1Gi }
      defaultRequest: { cpu: 500m }
      maxLimitRequestRatio: { cpu: 4 }
    - { type: Pod, max: { memory: 16Gi } }
    - { type: PersistentVolumeClaim, max: { storage: 100Gi } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: team, namespace: default }
spec:
  hard: { requests.cpu: '40', limits.memory: 200Gi, pods: 100, requests.nvidia.com/gpu: 8, count/jobs.batch: '20' }
  scopes: [NotTerminating]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: 'shop:reader', namespace: default }
rules: [{ apiGroups: [''], resources: [pods], resourceNames: [debug], verbs: [get, list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: monitor }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { example.com/monitor: 'true' } }] }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers, namespace: default }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: 'shop:reader' }
subjects:
  - { kind: ServiceAccount, name: shop }
  - { kind: Group, name: Shop Staff, apiGroup: rbac.authorization.k8s.io }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitor }
roleRef: { kind: ClusterRole, name: monitor }
subjects: [{ kind: ServiceAccount, name: agent, namespace: default }]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: disk, namespace: default }
spec:
  accessModes: [ReadWriteOnce]
  volumeMode: Block
  storageClassName: fast
  selector: { matchLabels: { disk: fast } }
  dataSourceRef: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
  resources: { requests: { storage: 20Gi } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: disk-1 }
spec:
  accessModes: [ReadWriteOncePod]
  capacity: { storage: 20Gi }
  persistentVolumeReclaimPolicy: Retain
  local: { path: /mnt/disk-1 }
  nodeAffinity:
    required: { nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [node-1] }] }] }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: disks.example.com
parameters: { tier: ssd }
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [north] }] }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: storage }
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: sandbox
overhead: { podFixed: { memory: 64Mi } }
scheduling: { nodeSelector: { example.com/sandbox: 'true' } }
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: policy }
webhooks:
  - name: pods.policy.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig: { service: { name: policy, namespace: default, path: /check, port: 8443 } }
    rules: [{ operations: [CREATE], apiGroups: [''], apiVersions: [v1], resources: [pods], scope: Namespaced }]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: lamps.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Lamp, plural: lamps, shortNames: [lp] }
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{ name: Watts, type: integer, jsonPath: .spec.watts }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                watts: { type: integer, minimum: 1, default: 40 }
                rooms: { type: array, x-kubernetes-list-type: set, items: { type: string, pattern: '^[a-z]+$' } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: fast}
driverName: disks.example.com
parameters: {iops: '6000'}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.example.com}
spec:
  selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
  config: [{opaque: {driver: gpu.example.com, parameters: {sharing: none}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: all-gpus, namespace: default}
spec:
  devices:
    requests: [{name: gpus, exactly: {deviceClassName: gpu.example.com, allocationMode: All}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: gpus-and-link, namespace: default}
spec:
  metadata: {labels: {team: search}}
  spec:
    devices:
      requests:
      - name: link
        exactly: {deviceClassName: link.example.com, allocationMode: ExactCount, count: 2}
      - name: gpus
        firstAvailable:
        - {name: large, deviceClassName: gpu.example.com}
        - {name: small, deviceClassName: slice.example.com, count: 4}
      constraints: [{requests: [link, gpus], matchAttribute: example.com/numaNode}]
      config: [{requests: [gpus/small], opaque: {driver: gpu.example.com, parameters: {sharing: time}}}]
