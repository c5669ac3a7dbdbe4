apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: embeddings-staging
resources:
- ../base
images:
- name: registry.example.com/embedder
  newTag: 1.8.0-rc.1
# Last, and only in the top overlay: what precast makes gets none of this level's patches.
transformers:
- precast.yaml
