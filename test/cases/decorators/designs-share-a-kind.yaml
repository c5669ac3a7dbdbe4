about: The three design examples all declare the kind Decorator; definitions that instantiate themselves may share a kind.
basis: 'design: precast'
function: decorators
items:
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: decorate-deployments-with-vpas
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: deployments
      externalRef:
        apiVersion: apps/v1
        kind: DeploymentList
        namespaceSelector:
          matchLabels:
            enable-vpa-recommendation: 'true'
    - id: vpas
      forEach: ${ deployments.filter(d, d.spec.replicas > 0) }
      template:
        apiVersion: autoscaling.k8s.io/v1
        kind: VerticalPodAutoscaler
        metadata:
          name: ${each.metadata.name}-vpa
          namespace: ${each.metadata.namespace}
        spec:
          targetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: ${each.metadata.name}
          updatePolicy:
            updateMode: 'Off'
          resourcePolicy:
            containerPolicies:
            - containerName: '*'
              minAllowed:
                memory: 50Mi
              maxAllowed:
                memory: 500Mi
              controlledResources:
              - memory
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: decorate-namespaces-with-limitranges
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: namespaces
      externalRef:
        apiVersion: v1
        kind: NamespaceList
    - id: limitranges
      forEach: ${ namespaces }
      template:
        apiVersion: v1
        kind: LimitRange
        metadata:
          name: ${each.metadata.name}-limits
          namespace: ${each.metadata.name}
        spec:
          limits:
          - type: Container
            min:
              cpu: 100m
              memory: 128Mi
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
- apiVersion: v1
  kind: Namespace
  metadata:
    name: shop
    labels:
      enable-vpa-recommendation: 'true'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
  spec:
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - name: main
          image: nginx:1.27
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
expect:
  ok: true
  objects:
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata:
      name: web-vpa
      namespace: shop
    spec:
      targetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: web
      updatePolicy:
        updateMode: 'Off'
      resourcePolicy:
        containerPolicies:
        - containerName: '*'
          minAllowed:
            memory: 50Mi
          maxAllowed:
            memory: 500Mi
          controlledResources:
          - memory
  - apiVersion: v1
    kind: LimitRange
    metadata:
      name: shop-limits
      namespace: shop
    spec:
      limits:
      - type: Container
        min:
          cpu: 100m
          memory: 128Mi
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: services-ingress
    spec:
      rules:
      - http:
          paths:
          - path: /shop/web
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  name: http
  count:
    VerticalPodAutoscaler: 1
    LimitRange: 1
    Ingress: 1
