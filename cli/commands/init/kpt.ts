import { listAt } from '../../../lib/json';
import { inlineScalar } from '../../../lib/yaml/write';
import { MUTATORS, runsPrecast } from '../../sources/folder/kptfile';
import type { FolderSurvey } from './survey';
import { editedFile, type Wiring, withLast } from './wiring';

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
  const ignoreFile = { text: ignored, amendment: { apply: (text: string) => text + ignored, byHand: ignored } };
  return {
    files: {
      Kptfile: { text: kptfile, amendment: { apply: withMutator, byHand: PIPELINE } },
      [survey.settings]: { text: SETTINGS },
      ...(ignored === '' ? {} : { '.krmignore': ignoreFile }),
    },
    next: `kpt fn render --allow-exec ${survey.shown}`,
  };
}

function withMutator(text: string): string | undefined {
  return editedFile(text, (kptfile) => {
    if (kptfile.kind !== 'Kptfile') return undefined;
    return listAt(kptfile, ...MUTATORS).some(runsPrecast)
      ? kptfile
      : withLast(kptfile, MUTATORS, { exec: 'precast fn' });
  });
}
