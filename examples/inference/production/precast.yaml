apiVersion: precast.dev/v1alpha1
kind: Precast
metadata:
  name: precast
  annotations:
    config.kubernetes.io/local-config: "true"
    config.kubernetes.io/function: |
      exec:
        path: precast
spec:
  marker: true # for the guard below
---
# Without --enable-exec, kustomize skips precast and says nothing. This then fails the build.
apiVersion: builtin
kind: ReplacementTransformer
metadata:
  name: precast-guard
  annotations:
    config.kubernetes.io/local-config: "true"
replacements:
- source:
    kind: Rendered
    name: precast
  targets: []
