about: A template that reads the status of a child is an error that shows the expression.
basis: 'design: precast'
function: decorators
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: endpoint
  spec:
    schema:
      apiVersion: v1alpha1
      group: example.com
      kind: Endpoint
      spec:
        port: integer | default=80
    resources:
    - id: service
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${schema.metadata.name}
        spec:
          type: LoadBalancer
          selector:
            app: ${schema.metadata.name}
          ports:
          - name: http
            port: ${schema.spec.port}
    - id: settings
      template:
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: ${schema.metadata.name}
        data:
          address: ${service.status.loadBalancer.ingress[0].ip}:${string(service.spec.ports[0].port)}
- apiVersion: example.com/v1alpha1
  kind: Endpoint
  metadata:
    name: web
    namespace: shop
  spec: {}
expect:
  ok: false
  noOtherErrors: true
  results:
  - severity: error
    rule: decorators/unknown-offline
    kind: Endpoint
    name: web
    mentions:
    - service.status.loadBalancer
