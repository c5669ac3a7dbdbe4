# A new kind, Worker: a Deployment and, if it has a port, a Service.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: worker
spec:
  schema:
    group: example.com
    apiVersion: v1alpha1
    kind: Worker
    spec:
      image: string | required=true
      replicas: integer | default=2 minimum=1 maximum=20
      port: integer | minimum=1 maximum=65535
      env: map[string]string | default={}
  resources:
    - id: deployment
      template:
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: ${schema.metadata.name}
        spec:
          replicas: ${schema.spec.replicas}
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
                  env: |
                    ${size(schema.spec.env) == 0 ? omit()
                      : schema.spec.env.transformList(name, value, {"name": name, "value": value})}
    - id: service
      includeWhen:
        - ${has(schema.spec.port)}
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${deployment.metadata.name}
        spec:
          selector: ${deployment.spec.selector.matchLabels}
          ports:
            - port: ${schema.spec.port}
