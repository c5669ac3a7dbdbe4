apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: chat-staging
resources:
- ../base
patches:
- target:
    kind: RoleBasedGroup
  patch: |-
    - {op: replace, path: /spec/roleTemplates/0/vars/image, value: "registry.example.com/sglang:v0.5.2"}
    - {op: replace, path: /spec/roleTemplates/0/vars/log_level, value: debug}
# Last, and only in the top overlay: what precast makes gets none of this level's patches.
transformers:
- precast.yaml
