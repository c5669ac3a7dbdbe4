import { inlineScalar } from '../../lib/yaml/write';
import type { Target } from './target';
import type { Wiring } from './wiring';

// No configPath: precast finds the package's one Precast object by itself, and so does `precast render`.
const PIPELINE = `pipeline:
  mutators:
  - exec: precast fn
`;

const SETTINGS = `apiVersion: precast.dev/v1alpha1
kind: Precast
metadata:
  name: precast
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  strict: false
`;

export function kptWiring(target: Target): Wiring {
  const kptfile = `apiVersion: kpt.dev/v1
kind: Kptfile
metadata:
  name: ${inlineScalar(target.name)}
  annotations:
    config.kubernetes.io/local-config: "true"
${PIPELINE}`;
  // kpt fails on any YAML or JSON file that is not a Kubernetes object, and it reads hidden folders too.
  const ignored = target.others.map((file) => `/${file.replace(/[*?[\\]/g, '\\$&')}\n`).join('');
  return {
    files: { Kptfile: kptfile, [target.settings]: SETTINGS, ...(ignored === '' ? {} : { '.krmignore': ignored }) },
    additions: { Kptfile: PIPELINE, '.krmignore': ignored },
    next: `kpt fn render --allow-exec ${target.shown}`,
  };
}
