about: readyWhen and the status of the schema are not evaluated, so they do not hold back dependents.
basis: 'design: precast'
function: decorators
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: stack
  spec:
    schema:
      apiVersion: v1alpha1
      group: example.com
      kind: Stack
      spec:
        image: string
      status:
        ready: ${app.status.availableReplicas}
    resources:
    - id: app
      readyWhen:
      - ${app.status.availableReplicas > 0}
      template:
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: ${schema.metadata.name}
        spec:
          selector:
            matchLabels:
              app: ${schema.metadata.name}
          template:
            metadata:
              labels:
                app: ${schema.metadata.name}
            spec:
              containers:
              - name: main
                image: ${schema.spec.image}
    - id: service
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${app.metadata.name}
        spec:
          selector:
            app: ${app.metadata.name}
          ports:
          - name: http
            port: 80
- apiVersion: example.com/v1alpha1
  kind: Stack
  metadata:
    name: web
    namespace: shop
  spec:
    image: web:1
expect:
  ok: true
  objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
  - apiVersion: v1
    kind: Service
    metadata:
      name: web
      namespace: shop
    spec:
      selector:
        app: web
      ports:
      - name: http
        port: 80
