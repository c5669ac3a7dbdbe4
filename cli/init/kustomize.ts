import { toYaml } from '../../lib/yaml/write';
import type { Target, Wiring } from './wiring';

const TRANSFORMERS = `# Last, and only in the top overlay: what precast makes gets none of this level's patches.
transformers:
- precast.yaml
`;

const TRANSFORMER_AND_GUARD = `apiVersion: precast.dev/v1alpha1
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
`;

export function kustomizeWiring(target: Target): Wiring {
  const file = target.kustomization ?? 'kustomization.yaml';
  const resources = target.kustomization === undefined ? target.files().manifests : [];
  const head = toYaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources });
  return {
    files: { 'precast.yaml': TRANSFORMER_AND_GUARD, [file]: head + TRANSFORMERS },
    additions: { [file]: TRANSFORMERS, 'precast.yaml': TRANSFORMER_AND_GUARD },
    next: `kustomize build --enable-alpha-plugins --enable-exec ${target.shown}`,
  };
}
