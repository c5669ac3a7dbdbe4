import { toYaml } from '../../../lib/yaml/write';
import type { FolderSurvey, Wiring } from './survey';

const LAST = "# Last, and only in the top overlay: what precast makes gets none of this level's patches.\n";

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

export function kustomizeWiring(survey: FolderSurvey): Wiring {
  const { kustomization = 'kustomization.yaml', settings, shown } = survey;
  const resources = survey.resources.filter((file) => file !== settings);
  const head = toYaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources });
  const transformers = LAST + toYaml({ transformers: [settings] });
  return {
    files: { [settings]: TRANSFORMER_AND_GUARD, [kustomization]: head + transformers },
    additions: { [settings]: TRANSFORMER_AND_GUARD, [kustomization]: transformers },
    next: `kustomize build --enable-alpha-plugins --enable-exec ${shown}`,
  };
}
