# One ConfigMap that lists every Service with a port named metrics.
apiVersion: kro.run/v1alpha1
kind: ResourceGraphDefinition
metadata:
  name: scrape-targets
spec:
  resources:
    - id: services
      externalRef:
        apiVersion: v1
        kind: ServiceList
    - id: targets
      template:
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: scrape-targets
          namespace: monitoring
        data:
          targets.txt: |
            ${services.map(s, s.spec.ports.filter(p, p.name == "metrics").map(p,
              "%s.%s:%d".format([s.metadata.name, s.metadata.namespace, p.port])
            )).flatten().join("\n")}
