apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: chat
resources:
- ../base
patches:
- target:
    kind: RoleBasedGroup
  patch: |-
    - {op: replace, path: /spec/roleTemplates/0/vars/model, value: qwen3-235b}
    - {op: replace, path: /spec/roleTemplates/0/vars/gpus, value: 8}
    - {op: replace, path: /spec/roleTemplates/0/vars/memory, value: 512Gi}
    - {op: replace, path: /spec/roles/0/replicas, value: 4}
    - {op: replace, path: /spec/roles/1/replicas, value: 2}
    - {op: replace, path: /spec/roles/2/replicas, value: 3}
# Last, and only in the top overlay: what precast makes gets none of this level's patches.
transformers:
- precast.yaml
