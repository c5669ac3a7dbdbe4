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
  provisioning:
    crd: emit
    # Requests buy machines: say where, how many, and who else may ask.
    allowedNamespaces: [training]
    maxPods: 32
    allowedCreators: ['Group:platform']
