---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: provisioningrequests.autoscaling.x-k8s.io
  annotations:
    precast.dev/generated-by: provisioning
    precast.dev/source: settings
spec:
  group: autoscaling.x-k8s.io
  scope: Namespaced
  names:
    kind: ProvisioningRequest
    listKind: ProvisioningRequestList
    plural: provisioningrequests
    singular: provisioningrequest
    shortNames:
    - provreq
    - provreqs
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            type: object
            required:
            - provisioningClassName
            - podSets
            properties:
              provisioningClassName:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
              parameters:
                type: object
                maxProperties: 100
                additionalProperties:
                  type: string
                  maxLength: 255
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
              podSets:
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
                type: array
                minItems: 1
                maxItems: 32
                items:
                  type: object
                  required:
                  - podTemplateRef
                  - count
                  properties:
                    podTemplateRef:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    count:
                      type: integer
                      format: int32
                      minimum: 1
          status:
            type: object
            properties:
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                  properties:
                    type:
                      type: string
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                    status:
                      type: string
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                    reason:
                      type: string
                      maxLength: 1024
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                    message:
                      type: string
                      maxLength: 32768
                    lastTransitionTime:
                      type: string
                      format: date-time
                    observedGeneration:
                      type: integer
                      format: int64
                      minimum: 0
              provisioningClassDetails:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                  maxLength: 32768
        required:
        - spec
  - name: v1beta1
    served: true
    storage: false
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            type: object
            required:
            - provisioningClassName
            - podSets
            properties:
              provisioningClassName:
                type: string
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
              parameters:
                type: object
                maxProperties: 100
                additionalProperties:
                  type: string
                  maxLength: 255
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
              podSets:
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change once the request exists
                type: array
                minItems: 1
                maxItems: 32
                items:
                  type: object
                  required:
                  - podTemplateRef
                  - count
                  properties:
                    podTemplateRef:
                      type: object
                      required:
                      - name
                      properties:
                        name:
                          type: string
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    count:
                      type: integer
                      format: int32
                      minimum: 1
          status:
            type: object
            properties:
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
                items:
                  type: object
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                  properties:
                    type:
                      type: string
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$
                    status:
                      type: string
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                    reason:
                      type: string
                      maxLength: 1024
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                    message:
                      type: string
                      maxLength: 32768
                    lastTransitionTime:
                      type: string
                      format: date-time
                    observedGeneration:
                      type: integer
                      format: int64
                      minimum: 0
              provisioningClassDetails:
                type: object
                maxProperties: 64
                additionalProperties:
                  type: string
                  maxLength: 32768
        required:
        - spec
    deprecated: true
---
apiVersion: v1
kind: Namespace
metadata:
  name: training
---
# Only what precast reads. A real autoscaler also needs its provider's flags and its own role.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cluster-autoscaler
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: precast-provisioning
  annotations:
    precast.dev/generated-by: provisioning
    precast.dev/source: Deployment/kube-system/cluster-autoscaler
rules:
- apiGroups:
  - autoscaling.x-k8s.io
  resources:
  - provisioningrequests
  - provisioningrequests/status
  verbs:
  - get
  - list
  - watch
  - update
  - patch
- apiGroups:
  - ""
  resources:
  - podtemplates
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: precast-provisioning
  annotations:
    precast.dev/generated-by: provisioning
    precast.dev/source: Deployment/kube-system/cluster-autoscaler
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: precast-provisioning
subjects:
- kind: ServiceAccount
  name: cluster-autoscaler
  namespace: kube-system
---
apiVersion: v1
kind: PodTemplate
metadata:
  name: pretrain-job-e947767fff-main
  namespace: training
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
    precast.dev/generated-by: provisioning
    precast.dev/source: Job/training/pretrain
template:
  spec:
    restartPolicy: Never
    containers:
    - name: trainer
      image: registry.example.com/trainer:3.2
      resources:
        requests:
          cpu: "32"
          memory: 256Gi
          nvidia.com/gpu: 8
        limits:
          nvidia.com/gpu: 8
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata:
  name: pretrain-job-e947767fff
  namespace: training
  annotations:
    config.kubernetes.io/depends-on: /namespaces/training/PodTemplate/pretrain-job-e947767fff-main
    precast.dev/generated-by: provisioning
    precast.dev/source: Job/training/pretrain
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  podSets:
  - podTemplateRef:
      name: pretrain-job-e947767fff-main
    count: 16
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cluster-autoscaler
  namespace: kube-system
spec:
  selector:
    matchLabels:
      app: cluster-autoscaler
  template:
    metadata:
      labels:
        app: cluster-autoscaler
    spec:
      serviceAccountName: cluster-autoscaler
      containers:
        - name: autoscaler
          image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.2
          command:
            - ./cluster-autoscaler
            - --cloud-provider=clusterapi
            - --enable-provisioning-requests=true
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  namespace: training
  annotations:
    # Asks for nodes for all 16 pods at once.
    precast.dev/provisioning-class: best-effort-atomic-scale-up.autoscaling.x-k8s.io
spec:
  parallelism: 16
  completions: 16
  completionMode: Indexed
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: trainer
          image: registry.example.com/trainer:3.2
          resources:
            requests:
              cpu: '32'
              memory: 256Gi
              nvidia.com/gpu: 8
            limits:
              nvidia.com/gpu: 8
    metadata:
      annotations:
        autoscaling.x-k8s.io/consume-provisioning-request: pretrain-job-e947767fff
        autoscaling.x-k8s.io/provisioning-class-name: best-effort-atomic-scale-up.autoscaling.x-k8s.io
