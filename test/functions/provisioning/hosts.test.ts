import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readFiles, scratchFolder, writeFiles } from '../../support/files';
import { EXECUTABLE } from '../../support/precast';
import { outputOf, testWith } from '../../support/programs';
import { CLASS, CONSUMED, EXAMPLES, renderExample } from '../../support/provisioning';
import { parseYamlStream } from '../../support/yaml';

const SOURCES = readFiles(join(EXAMPLES, 'direct'));
const MANIFESTS = { 'autoscaler.yaml': SOURCES['autoscaler.yaml'], 'training.yaml': SOURCES['training.yaml'] };
const SETTINGS = parseYamlStream(SOURCES['precast.yaml'])[0];

/** The request's name, and the one that the Job's pods consume. */
function namesIn(objects) {
  const find = (wanted) => objects.find(({ kind }) => kind === wanted);
  return [find('ProvisioningRequest')?.metadata.name, find('Job').spec.template.metadata?.annotations?.[CONSUMED]];
}

test('the Kueue example wires a check, and makes no request', () => {
  const kinds = renderExample('kueue').map(({ kind }) => kind);
  assert.equal(kinds.filter((kind) => /Check|Request|LocalQueue/.test(kind)).sort(), [
    'AdmissionCheck',
    'LocalQueue',
    'ProvisioningRequestConfig',
  ]);
});

testWith(['kustomize'], 'kustomize gives a request the name that render gives it', () => {
  const annotations = { 'config.kubernetes.io/function': `exec: {path: ${JSON.stringify(EXECUTABLE)}}` };
  const folder = scratchFolder({
    ...MANIFESTS,
    'precast.yaml': JSON.stringify({ ...SETTINGS, metadata: { name: 'precast', annotations } }),
    'kustomization.yaml': JSON.stringify({ resources: Object.keys(MANIFESTS), transformers: ['precast.yaml'] }),
  });
  const built = outputOf('kustomize', ['build', '--enable-alpha-plugins', '--enable-exec', folder]);
  assert.equal(namesIn(parseYamlStream(built)), namesIn(renderExample('direct')));
});

testWith(['kpt'], 'kpt does too, and removing the annotation in place removes the request and its marks', () => {
  const pipeline = `pipeline:\n  mutators:\n    - exec: ${EXECUTABLE}\n      configPath: precast.yaml\n`;
  const folder = scratchFolder({
    ...MANIFESTS,
    'precast.yaml': SOURCES['precast.yaml'],
    Kptfile: `apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata:\n  name: direct\n${pipeline}`,
  });
  const renderInPlace = () => {
    outputOf('kpt', ['fn', 'render', '--allow-exec', folder]);
    return readFiles(folder);
  };
  const first = renderInPlace();
  const names = namesIn(Object.values(first).flatMap((text) => parseYamlStream(text)));
  assert.match(names[0], /^pretrain-job-/);
  assert.equal(names, namesIn(renderExample('direct')));
  assert.equal(renderInPlace(), first);

  writeFiles(folder, { 'training.yaml': first['training.yaml'].replace(`${CLASS}:`, 'example.com/was:') });
  const last = renderInPlace();
  assert.not.match(Object.values(last).join('\n'), /pretrain-job-|provisioning-class-name/);
  assert.equal(parseYamlStream(last['training.yaml'])[1].spec, parseYamlStream(SOURCES['training.yaml'])[1].spec);
});

test.run();
