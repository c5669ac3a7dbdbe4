about: KREP-003's Ingress example passes over the portless Service that a role generates.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: llm
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: aggregate-services-to-ingress
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: services
      externalRef:
        apiVersion: v1
        kind: ServiceList
    - id: ingress
      template:
        apiVersion: networking.k8s.io/v1
        kind: Ingress
        metadata:
          name: services-ingress
        spec:
          rules:
          - http:
              paths: |
                ${ services.filter(s, s.spec.ports.exists(p, p.name == "http")).map(s, {
                  "path": "/" + s.metadata.namespace + "/" + s.metadata.name,
                  "pathType": "Prefix",
                  "backend": {
                    "service": {
                      "name": s.metadata.name,
                      "port": {
                        "name": "http"
                      }
                    }
                  }
                }).sort(p, p.path) }
- apiVersion: workloads.x-k8s.io/v1alpha1
  kind: RoleBasedGroup
  metadata:
    name: qwen
    namespace: llm
  spec:
    roles:
    - name: decode
      template:
        spec:
          containers:
          - name: main
            image: registry.example.com/serve:1.4
- apiVersion: v1
  kind: Service
  metadata:
    name: chat
    namespace: llm
  spec:
    selector:
      app: chat
    ports:
    - name: http
      port: 80
expect:
  ok: true
  count:
    Service: 2
  objects:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: services-ingress
    spec:
      rules:
      - http:
          paths:
          - path: /llm/chat
