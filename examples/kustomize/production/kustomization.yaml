apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: embeddings
resources:
- ../base
patches:
- target:
    kind: RoleBasedGroup
  patch: |-
    - {op: replace, path: /spec/roles/0/replicas, value: 8}
- target:
    kind: ClusterQueue
  patch: |-
    - {op: replace, path: /spec/resourceGroups/0/flavors/0/resources/0/nominalQuota, value: 12}
# Last, and only in the top overlay: what precast makes gets none of this level's patches.
transformers:
- precast.yaml
