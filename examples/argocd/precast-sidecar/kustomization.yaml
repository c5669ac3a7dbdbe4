# Adds precast to an Argo CD installation: list this folder under "components" in its kustomization.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
# A ConfigMap of its own would lack the namespace wherever only the base sets that.
- name: argocd-cm
  behavior: merge
  files:
  - plugin.yaml
  - resource.customizations.health.leaderworkerset.x-k8s.io_LeaderWorkerSet=leader-worker-set-health.lua
  options:
    disableNameSuffixHash: true
patches:
- path: repo-server-patch.yaml
  target:
    kind: Deployment
    name: argocd-repo-server
images:
- name: precast
  newName: registry.example.com/precast # where you pushed the image
  newTag: 0.1.0
