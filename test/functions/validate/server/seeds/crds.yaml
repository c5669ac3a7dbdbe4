apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: databases.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Database, plural: databases }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          x-kubernetes-validations: [{ rule: "!self.metadata.name.startsWith('7')" }]
          properties:
            metadata: { type: object, properties: { name: { type: string, maxLength: 40 } } }
            status: { type: object, required: [phase], properties: { phase: { type: string, enum: [Ready] } } }
            spec:
              type: object
              required: [engine, size]
              x-kubernetes-validations:
                - { rule: self.replicas.min <= self.replicas.max, message: min is above max, fieldPath: .replicas.min }
                - rule: "self.engine != 'sqlite' || !has(self.users)"
                  messageExpression: "self.engine + ' has no users'"
              properties:
                engine:
                  type: string
                  enum: [postgres, sqlite]
                  x-kubernetes-validations: [{ rule: self == oldSelf, message: engine is immutable }]
                size:
                  x-kubernetes-int-or-string: true
                  anyOf: [{ type: integer }, { type: string }]
                  pattern: '^\d+(Mi|Gi)?$'
                replicas:
                  type: object
                  default: {}
                  properties:
                    min: { type: integer, format: int32, minimum: 1, default: 1 }
                    max: { type: integer, maximum: 100, default: 3 }
                cacheShare: { type: number, minimum: 0, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: true }
                pageSize: { type: integer, format: int32, multipleOf: 4 }
                comment: { type: string, nullable: true, minLength: 2, maxLength: 63, pattern: '(?i)^[[:alpha:] ]+\z' }
                extensions:
                  type: array
                  minItems: 1
                  maxItems: 3
                  x-kubernetes-list-type: set
                  items: { type: string, maxLength: 30 }
                users:
                  type: array
                  maxItems: 10
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, realm]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations: [{ rule: '!has(self.max__dash__sessions) || self.max__dash__sessions > 0' }]
                    properties:
                      name: { type: string, maxLength: 30 }
                      realm: { type: string, default: local }
                      admin: { type: boolean }
                      max-sessions:
                        type: integer
                        x-kubernetes-validations: [{ rule: self >= oldSelf, message: sessions only grow }]
                settings: { type: object, maxProperties: 2, additionalProperties: { type: string } }
                extra:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: { tuning: { type: object, properties: { level: { type: integer } } } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: backups.example.com }
spec:
  group: example.com
  scope: Cluster
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                start: { type: string, format: date-time }
                until: { type: string, format: date }
                every:
                  type: string
                  format: duration
                  x-kubernetes-validations: [{ rule: "self >= duration('1m')" }]
                id: { type: string, format: uuid }
                salt: { type: string, format: byte }
                notify: { type: string, format: email }
                from: { type: string, format: cidr }
                quota:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations: [{ rule: "isQuantity(self) && quantity(self).isLessThan(quantity('1Ti'))" }]
                target:
                  type: object
                  oneOf: [{ required: [url] }, { required: [host] }]
                  properties:
                    url: { type: string, format: uri }
                    host: { type: string, format: hostname }
                    address: { type: string, format: ipv4 }
                    port: { type: integer, not: { enum: [0, 2] }, allOf: [{ minimum: 0 }, { maximum: 65535 }] }
                keep:
                  type: object
                  anyOf: [{ required: [days] }, { required: [copies] }]
                  properties: { days: { type: integer }, copies: { type: integer } }
                marker: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
                anything: { x-kubernetes-preserve-unknown-fields: true }
