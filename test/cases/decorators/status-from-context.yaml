about: The live child in context supplies status; fields that the template sets come from git, and no status is emitted.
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
  spec:
    port: 8080
context:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
  spec:
    type: LoadBalancer
    selector:
      app: web
    ports:
    - name: http
      port: 80
  status:
    loadBalancer:
      ingress:
      - ip: 192.0.2.10
expect:
  ok: true
  objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: web
      namespace: shop
    data:
      address: 192.0.2.10:8080
  - apiVersion: v1
    kind: Service
    metadata:
      name: web
      namespace: shop
    spec:
      ports:
      - port: 8080
    status: null
