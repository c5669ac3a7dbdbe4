// precast follows a plain list of resources itself. It must not pass one that the real kustomize refuses.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratchFolder } from '../support/files';
import { configMap, resultsOf } from '../support/findings';
import { kustomizeBuild } from '../support/hosts';
import { testWith } from '../support/programs';

const A = configMap('a');
const LISTS_A = 'resources: [a.yaml]\n';
const COMPONENT = 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n';
const IN_CLUSTER = "annotations: {precast.dev/input: context, config.kubernetes.io/local-config: 'true'}";
const base = (text) => ({ 'base/kustomization.yaml': text, 'base/a.yaml': A });

/** Whether kustomize refuses it, the kustomization of the folder `app`, and other files. */
const ROWS = {
  'a plain list': [false, LISTS_A],
  'a base beside it': [false, 'resources: [../base]', base(LISTS_A)],
  'an empty file': [false, 'resources: [a.yaml, b.yaml]', { 'app/b.yaml': '' }],
  'an empty list of patches': [false, `${LISTS_A}patches: []`],
  'a quoted number as a key': [false, LISTS_A, { 'app/a.yaml': configMap('a', 'data: {"80": x}') }],
  'a link inside the folder': [false, 'resources: [link.yaml]', {}, 'a.yaml'],
  'a file above it': [true, 'resources: [../a.yaml]', { 'a.yaml': A }],
  'a link to a file above it': [true, 'resources: [link.yaml]', { 'a.yaml': A }, '../a.yaml'],
  'a base above it': [true, 'resources: [..]', { 'kustomization.yaml': LISTS_A, 'a.yaml': A }],
  'a Component as a resource': [true, 'resources: [../base]', base(COMPONENT + LISTS_A)],
  'an empty base': [true, 'resources: [a.yaml, ../base]', base('kind: Kustomization')],
  'a values file': [true, 'resources: [a.yaml, b.yaml]', { 'app/b.yaml': 'replicas: 1' }],
  'another apiVersion': [true, `apiVersion: kustomize.config.k8s.io/v1\n${LISTS_A}`],
  'another kind': [true, `kind: Kustomisation\n${LISTS_A}`],
  'an unknown field that is empty': [true, `${LISTS_A}patchs: []`],
  'an unknown field of its metadata': [true, `${LISTS_A}metadata: {owner: a}`],
  'a number as a key': [true, LISTS_A, { 'app/a.yaml': configMap('a', 'data: {80: x}') }],
  generateName: [true, LISTS_A, { 'app/a.yaml': A.replace('name:', 'generateName:') }],
  'a second copy as context': [true, LISTS_A, { 'app/a.yaml': A + configMap(`a, ${IN_CLUSTER}`) }],
};

for (const [name, [isRefused, kustomization, files, link]] of Object.entries(ROWS)) {
  testWith(['kustomize'], `check agrees with kustomize on ${name}`, () => {
    const cwd = scratchFolder({ 'app/kustomization.yaml': kustomization, 'app/a.yaml': A, ...files });
    if (link) symlinkSync(link, join(cwd, 'app/link.yaml'));
    const isWarned = resultsOf(cwd, ['app']).some(({ tags }) => tags.rule === 'input/kustomize-refuses');
    assert.equal([kustomizeBuild(join(cwd, 'app'), []).status !== 0, isWarned], [isRefused, isRefused]);
  });
}

test.run();
