import { inlineScalar } from '../../../lib/yaml/write';
import type { FolderSurvey, Wiring } from './survey';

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

export function kptWiring(survey: FolderSurvey): Wiring {
  const kptfile = `apiVersion: kpt.dev/v1
kind: Kptfile
metadata:
  name: ${inlineScalar(survey.name)}
  annotations:
    config.kubernetes.io/local-config: "true"
${PIPELINE}`;
  // kpt fails on any YAML or JSON file that is not a Kubernetes object, and it reads hidden folders too.
  const ignored = survey.others.map((file) => `/${file.replace(/[*?[\\]/g, '\\$&')}\n`).join('');
  return {
    files: { Kptfile: kptfile, [survey.settings]: SETTINGS, ...(ignored === '' ? {} : { '.krmignore': ignored }) },
    additions: { Kptfile: PIPELINE, '.krmignore': ignored },
    next: `kpt fn render --allow-exec ${survey.shown}`,
  };
}
