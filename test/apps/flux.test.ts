import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  appsOf,
  asTexts,
  chart,
  checked,
  configMap,
  diffed,
  fluxKustomization,
  gitops,
  helmRelease,
  object,
  OWN_SOURCE,
  rendered,
  TOOLS,
  URL,
  WEB,
} from '../support/apps';
import { scratchFolder } from '../support/files';
import { inProcess } from '../support/precast';
import { testWith } from '../support/programs';
import { replaceIn } from '../support/repository';

const withApp = (spec, files) => gitops({ 'prod/shop.yaml': fluxKustomization('shop', './x', spec), ...files });
const namesIn = (objects) => objects.map(({ metadata }) => metadata.name);
const inFlux = (kind, name, fields) => object('v1', kind, name, fields, 'flux-system');
const from = (...names) => ({
  postBuild: { substituteFrom: names.map((each) => ({ kind: each.split('/')[0], name: each.split('/')[1] })) },
});
const SEALED = 'ENC[AES256_GCM,data:AAAA,iv:BBBB,tag:CCCC,type:str]';
const SOPS = { sops: { mac: SEALED, version: '3.9.0' } };

testWith(TOOLS, 'a folder with no kustomization is read whole, but for what the source ignores', () => {
  const files = {
    'x/a.yaml': configMap('a'),
    'x/b.json': JSON.stringify(configMap('json')),
    'x/.github/ci.yaml': 'on: push',
    'x/deep/c.yml': configMap('c'),
    'x/own/kustomization.yaml': 'resources: [d.yaml]\nnamePrefix: own-',
    'x/own/d.yaml': configMap('d'),
    'x/own/unlisted.yaml': configMap('unlisted'),
  };
  assert.equal(namesIn(rendered(withApp({}, files), 'shop')), ['a', 'c', 'own-d']);
  assert.equal(namesIn(rendered(withApp({}, { ...files, '.sourceignore': '/*\n!/x/deep/\n!/prod' }), 'shop')), ['c']);
  // One pattern turns the defaults off, and the workflow is no manifest.
  assert.ok(
    checked(withApp({}, { ...files, '.sourceignore': '*.md' })).includes(
      'error input/kustomization x/.github/ci.yaml:1 shop',
    ),
  );
});

testWith(TOOLS, 'a base fails if the source leaves out a file that it lists', () => {
  const files = {
    'x/kustomization.yaml': 'resources: [base]',
    'x/base/kustomization.yaml': 'resources: [a.yaml]',
    'x/base/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  namespace: a\n',
  };
  assert.equal(checked(withApp({}, files)), []);
  assert.match(
    checked(withApp({}, { ...files, '.sourceignore': 'a.yaml' })).join('\n'),
    /^error input\/kustomization/m,
  );
});

testWith(TOOLS, 'a path whose every manifest the source leaves out is a warning', () => {
  const ignored = { '.sourceignore': '/*\n!/prod', 'x/a.yaml': configMap('a') };
  for (const more of [{}, { 'x/kustomization.yaml': 'resources: [a.yaml]' }]) {
    assert.match(
      checked(withApp({}, { ...ignored, ...more })).join('\n'),
      /^warning flux\/ignored-path prod\/shop.yaml/m,
    );
  }
  assert.equal(checked(withApp({}, { ...ignored, '.sourceignore': '/*\n!/prod\n!/x' })), []);
});

testWith(TOOLS, "the options edit the folder's kustomization, and each object is labelled", () => {
  const spec = {
    targetNamespace: 'retail',
    namePrefix: 'new-',
    images: [{ name: 'web', newTag: '2' }],
    patches: [{ target: { kind: 'Deployment' }, patch: '- {op: add, path: /spec/paused, value: true}' }],
    commonMetadata: { labels: { team: 'a' }, annotations: { note: 'b' } },
  };
  const cwd = withApp(spec, {
    'x/kustomization.yaml': 'resources: [../web.yaml]\nnamePrefix: old-\nimages: [{name: web, newName: mirror/web}]',
    'web.yaml': WEB,
  });
  const [made] = rendered(cwd, 'shop');
  const labels = {
    team: 'a',
    'kustomize.toolkit.fluxcd.io/name': 'shop',
    'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
  };
  assert.equal(made.metadata, { name: 'new-web', namespace: 'retail', labels, annotations: { note: 'b' } });
  assert.equal([made.spec.paused, made.spec.template.spec.containers[0].image], [true, 'mirror/web:2']);
});

testWith(TOOLS, 'variables come from a ConfigMap that another app holds, however late that is found', () => {
  const cwd = withApp(from('ConfigMap/vars'), {
    'prod/a.yaml': fluxKustomization('outer', './outer'),
    'outer/a.yaml': fluxKustomization('inner', './inner'),
    'inner/vars.yaml': inFlux('ConfigMap', 'vars', { data: { COPIES: '4' } }),
    'x/web.yaml': WEB.replace('replicas: 1', 'replicas: "${COPIES}"'),
  });
  assert.is(rendered(cwd, 'shop')[0].spec.replicas, 4);
  replaceIn(cwd, 'inner/vars.yaml', '"4"', '"-4"');
  assert.equal(checked(cwd), ['error workload/spec inner/vars.yaml:7 shop']);
  assert.match(diffed(cwd).stdout, /inner\/vars.yaml:7: Deployment shop\/web changed/);
});

testWith(TOOLS, 'without a variable nothing is substituted, and an object can be exempt', () => {
  const exempt = configMap('b', { a: '${a.b}' });
  exempt.metadata.annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
  const files = { 'x/a.yaml': [configMap('a', { a: '${A:=default} $B $${C}' }), exempt] };
  const dataWith = (spec) => rendered(withApp(spec, files), 'shop').map(({ data }) => data.a);
  assert.equal(dataWith({ postBuild: {} }), ['${A:=default} $B $${C}', '${a.b}']);
  assert.equal(dataWith({ postBuild: { substitute: { D: 'd' } } }), ['default $B ${C}', '${a.b}']);
});

testWith(TOOLS, 'a variable that is unset or cannot be read is placed at its line', () => {
  const spec = { postBuild: { substitute: { TAG: '1' } } };
  const files = { 'x/a.yaml': [configMap('a', { a: 'x${TGA}' }), configMap('b', { a: '${schema.spec}' })] };
  assert.equal(checked(withApp(spec, files)), [
    'error flux/unset-variable x/a.yaml:7 shop',
    'error flux/substitution x/a.yaml:15 shop',
  ]);
  const controller = WEB.replace('name: web', 'name: kustomize-controller').replace(
    'web:1',
    'ghcr.io/fluxcd/kustomize-controller:v1.7.3',
  );
  assert.is(
    checked(withApp(spec, { ...files, 'prod/flux.yaml': controller }))[0],
    'warning flux/empty-variable x/a.yaml:7 shop',
  );
});

testWith(TOOLS, 'a value that git does not have is not judged, and render needs it', () => {
  const web = WEB.replace('replicas: 1', 'replicas: ${COPIES:=1}\n  pasued: ${HELD}').replace(
    'name: main',
    'name: ${NAME}',
  );
  for (const files of [
    {},
    {
      'prod/secret.yaml': inFlux('Secret', 'vars', {
        stringData: { COPIES: SEALED, HELD: SEALED, NAME: SEALED },
        ...SOPS,
      }),
    },
  ]) {
    const cwd = withApp(from('Secret/vars'), { ...files, 'x/web.yaml': web });
    assert.equal(checked(cwd), ['error schema/unknown-field x/web.yaml:8 shop']);
    replaceIn(cwd, 'x/web.yaml', /.*pasued.*\n/, '');
    const { stdout, stderr } = inProcess(['render', '.', '--app', 'shop'], { cwd });
    assert.is(stdout, '');
    assert.match(stderr, 'This needs COPIES and NAME, which git does not have');
    const context = scratchFolder(asTexts({ 'a.yaml': inFlux('Secret', 'vars', { data: { NAME: btoa('main') } }) }));
    if (Object.keys(files).length === 0) assert.is(rendered(cwd, 'shop', '--context', context)[0].spec.replicas, 1);
  }
});

testWith(TOOLS, "a plain Secret's variables are rendered, and shown nowhere else", () => {
  const cwd = withApp(from('Secret/vars'), {
    'prod/secret.yaml': inFlux('Secret', 'vars', { stringData: { KEY: 'tulip42' } }),
    'x/a.yaml': configMap('a', { a: '${KEY}' }),
  });
  assert.equal(rendered(cwd, 'shop')[0].data, { a: 'tulip42' });
  replaceIn(cwd, 'x/a.yaml', '${KEY}', 'key=${KEY}');
  const { stdout } = diffed(cwd);
  assert.match(stdout, 'key=(precast-unknown KEY)');
  assert.not.match(stdout, 'tulip42');
});

testWith(
  TOOLS,
  'Flux refuses an object with no namespace, and an encrypted Secret that it is not told to decrypt',
  () => {
    const files = {
      'x/a.yaml': [configMap('a', {}, ''), object('example.com/v1', 'Unknown', 'a', {}, '')],
      'x/b.yaml': object('v1', 'Secret', 'b', { data: { a: SEALED }, ...SOPS }),
    };
    assert.equal(checked(withApp({}, files)), [
      'error flux/no-namespace x/a.yaml:3 shop',
      'error flux/no-decryption x/b.yaml:8 shop',
    ]);
    const cwd = withApp({ targetNamespace: 'shop', decryption: { provider: 'sops' } }, files);
    assert.equal(checked(cwd), []);
    assert.equal(rendered(cwd, 'shop')[1].data, { a: SEALED });
  },
);

testWith(TOOLS, 'a dependency that is missing or circular is a warning', () => {
  const needing = (name, ...others) =>
    fluxKustomization(name, `./x/${name}`, { dependsOn: others.map((each) => ({ name: each })) });
  const cwd = gitops({
    'prod/a.yaml': needing('a', 'b'),
    'prod/b.yaml': needing('b', 'flux-system', 'a'),
    'prod/c.yaml': needing('c', 'a', 'gone'),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`x/${name}/a.yaml`, configMap(name)])),
  });
  assert.equal(checked(cwd), [
    'warning flux/dependency-cycle prod/a.yaml:14 a',
    'warning flux/missing-dependency prod/c.yaml:15 c',
  ]);
});

testWith(TOOLS, 'a source is another repository by its URL, and an artifact may be a part of this one', () => {
  const source = (name, url) =>
    object('source.toolkit.fluxcd.io/v1', 'GitRepository', name, { spec: { url } }, 'flux-system');
  const artifacts = [{ name: 'apps', copy: [{ from: '@all/apps/x/**', to: '@artifact/x/' }] }];
  const cwd = gitops({
    'prod/a.yaml': [
      source('flux-system', URL),
      source('team', 'https://git.example.com/team.git'),
      object(
        'source.extensions.fluxcd.io/v1beta1',
        'ArtifactGenerator',
        'a',
        { spec: { sources: [{ alias: 'all', ...OWN_SOURCE }], artifacts } },
        'flux-system',
      ),
      fluxKustomization('far', './apps/x', { sourceRef: { kind: 'GitRepository', name: 'team' } }),
      fluxKustomization('near', './x', {
        sourceRef: { kind: 'ExternalArtifact', name: 'apps' },
        kubeConfig: { secretRef: { name: 'edge' } },
      }),
    ],
    'apps/x/a.yaml': configMap('a'),
  });
  assert.equal(
    appsOf(cwd)
      .slice(1)
      .map(({ cluster, path, skipped }) => [cluster, path, skipped]),
    [
      ['prod', null, 'its source is another repository, https://git.example.com/team.git'],
      ['edge', 'apps/x', undefined],
    ],
  );
});

testWith(
  TOOLS,
  "a HelmRelease's values rise from its files through valuesFrom to its own, and it is then patched",
  () => {
    const patch = '- {op: add, path: /data/d, value: patched}';
    const release = helmRelease(
      'site',
      { chart: './site', valuesFiles: ['./env.yaml'] },
      {
        targetNamespace: 'a-namespace-whose-name-is-long-enough-to-be-cut-short',
        valuesFrom: [
          { kind: 'Secret', name: 'v', valuesKey: 'b', targetPath: 'b' },
          { kind: 'ConfigMap', name: 'absent', optional: true },
        ],
        values: { c: 'inline' },
        postRenderers: [{ kustomize: { patches: [{ patch, target: { kind: 'ConfigMap' } }] } }],
      },
    );
    const cwd = gitops({
      'prod/a.yaml': [release, inFlux('Secret', 'v', { stringData: { b: 'from' } })],
      ...chart('site'),
      'env.yaml': 'a: file\nc: file',
    });
    const [{ metadata, data }] = rendered(cwd, 'site');
    assert.equal(data, { a: 'file', b: 'from', c: 'inline', d: 'patched' });
    assert.match(metadata.name, /^a-namespace-whose-name-is-long-enough-to-[0-9a-f]{12}$/);
    assert.is(metadata.labels['helm.toolkit.fluxcd.io/name'], 'site');
  },
);

testWith(TOOLS, 'a HelmRelease whose values git lacks is skipped', () => {
  const cwd = gitops({
    'prod/a.yaml': helmRelease('site', { chart: './site' }, { valuesFrom: [{ kind: 'Secret', name: 'v' }] }),
    ...chart('site'),
  });
  assert.is(appsOf(cwd)[1].skipped, 'git does not have the values of Secret v');
});

testWith(TOOLS, 'a chart that changes and keeps its version is a warning', () => {
  const cwd = gitops({ 'prod/a.yaml': helmRelease('site', { chart: './site' }), ...chart('site') });
  replaceIn(cwd, 'site/values.yaml', 'a: chart', 'a: new');
  assert.equal(checked(cwd, '--base', 'HEAD'), ['warning flux/chart-version prod/a.yaml:13 site']);
  replaceIn(cwd, 'site/Chart.yaml', '1.0.0', '1.0.1');
  assert.equal(checked(cwd, '--base', 'HEAD'), []);
});

test.run();
