// precast spares kustomize what work it can. The objects must still be kustomize's own, and their files the right ones.
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toYaml } from '../../lib/yaml/write';
import { scratchFolder } from '../support/files';
import { appliedObjects, kustomizeBuild, succeeded } from '../support/hosts';
import { precast } from '../support/precast';
import { findProgram, testWith } from '../support/programs';

const withKustomize = (name, body) => testWith(['kustomize'], name, body);
const stream = (...objects) => objects.map((each) => toYaml(each)).join('---\n');
const object = (apiVersion, kind, metadata, rest = {}) => ({ apiVersion, kind, metadata, ...rest });
const configMap = (name, namespace = 'a') => object('v1', 'ConfigMap', { name, namespace });
const account = (name, namespace) => object('v1', 'ServiceAccount', { name, namespace });
const binding = (...subjects) =>
  object(
    'rbac.authorization.k8s.io/v1',
    'ClusterRoleBinding',
    { name: 'b' },
    {
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
      subjects: subjects.map((subject) => ({ kind: 'ServiceAccount', ...subject })),
    },
  );
const pod = (name, configName) =>
  object(
    'v1',
    'Pod',
    { name, namespace: 'a' },
    {
      spec: { containers: [{ name: 'main', image: 'server:1', envFrom: [{ configMapRef: { name: configName } }] }] },
    },
  );

/** Renders an overlay as kustomize builds it. `builds` has, for each run of kustomize, the files at its top. */
function rendered(kustomization, files, ...args) {
  const labels = [{ pairs: { built: 'yes' } }];
  const cwd = scratchFolder({ 'kustomization.yaml': toYaml({ labels, ...kustomization }), ...files });
  const spy = scratchFolder({
    kustomize: `#!/bin/sh\ntail -n +1 *.yaml >>"\${0%/*}/log"\necho END >>"\${0%/*}/log"\nexec ${findProgram('kustomize')} "$@"\n`,
  });
  chmodSync(join(spy, 'kustomize'), 0o755);
  const result = precast(['render', '.', ...args], {
    cwd,
    env: { ...process.env, PATH: spy + delimiter + process.env.PATH },
  });
  if (args.length === 0) {
    assert.equal(appliedObjects(succeeded(result)), appliedObjects(succeeded(kustomizeBuild(cwd, []))));
  }
  const builds = readFileSync(join(spy, 'log'), 'utf8').split('END\n').slice(0, -1);
  return { ...result, builds, origins: builds.map((text) => text.includes('originAnnotations')) };
}

/** An object that gets a note, and with it a place. */
const widget = (metadata) => `apiVersion: example.com/v1\nkind: Widget\n${metadata}`;
const BLOCK = 'metadata:\n  name: w\n';

const MARKED = {
  'no annotations': widget(BLOCK),
  'annotations below a comment': widget(`${BLOCK}  annotations:\n  # Why.\n\n      a: b\n`),
  'empty annotations': widget('metadata:\n  annotations: {}\n  name: w\n'),
  'null annotations': widget('metadata:\n    annotations:\n    name: w\n'),
  'a label called annotations': widget(`${BLOCK}  labels:\n    annotations: x\n  finalizers:\n  - example.com/f\n`),
  'CRLF and text beyond ASCII': widget(`${BLOCK}  annotations:\n    a: é\n`).replaceAll('\n', '\r\n'),
  'a manifest in a block of text': widget(`${BLOCK}text: |\n  metadata:\n    name: inner\n`),
  'no final line break': widget('metadata:\n  name: w\n  annotations:\n    a: b'),
};

const UNMARKED = {
  'flow style': widget('metadata: {name: w}\n'),
  'annotations in flow style': widget(`${BLOCK}  annotations: {a: b}\n`),
  'annotations with an anchor': widget(`${BLOCK}  annotations: &all\n    a: b\nspec: *all\n`),
  'annotations that are merged in': widget(`shared: &shared\n  annotations: {a: b}\n${BLOCK}  <<: *shared\n`),
  'annotations under a quoted key': widget(`${BLOCK}  "annotations":\n    a: b\n`),
  'a List': toYaml({ apiVersion: 'v1', kind: 'List', items: [object('example.com/v1', 'Widget', { name: 'w' })] }),
  'annotations in the last line': widget('metadata:\n  name: w\n  annotations: {a: b}'),
};

for (const [forms, namePrefix, asksKustomize] of [
  [MARKED, 'p-', false],
  [UNMARKED, undefined, false],
  [UNMARKED, 'p-', true],
]) {
  for (const [name, text] of Object.entries(forms)) {
    withKustomize(`an object with ${name} keeps its content and its file, under ${namePrefix ?? 'no'} prefix`, () => {
      const files = { 'a.yaml': stream(configMap('other')), 'w.yaml': text };
      const { stderr, origins } = rendered({ resources: ['a.yaml', 'w.yaml'], namePrefix }, files);
      assert.match(stderr, /^w\.yaml:\d/);
      assert.equal(origins, [asksKustomize]);
    });
  }
}

withKustomize('namesakes that cannot be marked are told apart by kustomize', () => {
  const inFlow = (namespace, rest = '') =>
    `{apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: ${namespace}}${rest}}\n`;
  const files = { 'a.yaml': inFlow('a'), 'b.yaml': inFlow('b', ', wrong: 1') };
  assert.match(rendered({ resources: ['a.yaml', 'b.yaml'] }, files, '--only=validate').stderr, /^b\.yaml:1:\d+: error/);
});

withKustomize('a replacement that copies all annotations copies no mark', () => {
  const replacements = [
    {
      source: { kind: 'Widget', fieldPath: 'metadata.annotations' },
      targets: [{ select: { kind: 'Widget' }, fieldPaths: ['spec'] }],
    },
  ];
  for (const metadata of [`${BLOCK}  annotations:\n    a: b\n`, 'metadata: {name: w, annotations: {a: b}}\n']) {
    const files = { 'w.yaml': widget(`${metadata}spec: {}\n`) };
    const { stdout, stderr } = rendered({ resources: ['w.yaml'], replacements, namePrefix: 'p-' }, files);
    assert.not.match(stdout, /built-from|origin|transformations/);
    assert.match(stderr, /^w\.yaml:/);
  }
});

withKustomize('kustomize is asked for the origins if a patch takes a mark away', () => {
  const patch = toYaml([{ op: 'add', path: '/metadata/annotations', value: { a: 'b' } }]);
  const { origins } = rendered(
    { resources: ['w.yaml'], patches: [{ patch, target: { kind: 'Widget' } }] },
    { 'w.yaml': widget(BLOCK) },
  );
  assert.equal(origins, [false, true]);
});

withKustomize('a manifest that is also the input of a generator reaches it unchanged', () => {
  const { stdout } = rendered(
    { resources: ['w.yaml'], secretGenerator: [{ name: 's', files: ['w.yaml'] }] },
    { 'w.yaml': widget(BLOCK) },
  );
  assert.match(stdout, /name: s-\w{10}/);
});

withKustomize('a generated object is placed at its generator, whatever merges into it', () => {
  const generator = (more) => ({ configMapGenerator: [{ name: 'Bad', ...more }] });
  const { stderr, origins } = rendered(
    { resources: ['base'], ...generator({ behavior: 'merge', literals: ['b=2'] }) },
    { 'base/kustomization.yaml': toYaml(generator({ literals: ['a=1'] })) },
    '--only=validate',
  );
  assert.match(stderr, /^(?:base\/)?kustomization\.yaml:\d+:\d+: error: ConfigMap Bad/);
  assert.not.ok(origins.includes(true));
});

withKustomize('a hash reaches its references, and the second build gets nothing else', () => {
  const { builds, stdout } = rendered(
    { resources: ['a.yaml'], configMapGenerator: [{ name: 'flags', namespace: 'a', literals: ['a=1'] }] },
    { 'a.yaml': stream(pod('user', 'flags'), pod('bystander', 'other'), configMap('other')) },
  );
  assert.is(stdout.match(/name: flags-\w{10}/g).length, 2);
  assert.match(builds[1], 'name: user');
  assert.not.match(builds[1], 'bystander');
});

const moved = (more) => ({
  'moved/kustomization.yaml': toYaml({ resources: ['a.yaml'], namespace: 'x', ...more }),
  'moved/a.yaml': stream(account('robot')),
});

const SUBJECTS = {
  'follows its account to another namespace': [
    moved(),
    [binding({ name: 'robot', namespace: 'default' })],
    /name: robot\n +namespace: x\n$/,
  ],
  'follows a renamed account': [
    moved({ namePrefix: 'p-' }),
    [binding({ name: 'robot', namespace: 'x' })],
    /name: p-robot\n +namespace: x\n$/,
  ],
  'stays if another object began in its namespace': [
    moved({ namePrefix: 'p-' }),
    [binding({ name: 'robot', namespace: 'x' }), configMap('native', 'x')],
    /name: robot\n +namespace: x\n/,
  ],
  'is not given the namespace of an account that nothing moved': [
    moved(),
    [binding({ kind: 'User', name: 'person' }), account('person', 'y')],
    /kind: User\n +name: person\n(?! +namespace)/,
  ],
};

for (const [name, [files, objects, expected]] of Object.entries(SUBJECTS)) {
  withKustomize(`a subject ${name}`, () => {
    const { stdout } = rendered({ resources: ['moved', 'a.yaml'] }, { ...files, 'a.yaml': stream(...objects) });
    assert.match(
      stdout.split('---\n').find((text) => text.includes('subjects:')),
      expected,
    );
  });
}

withKustomize('an object that precast adds has its keys in the order that kustomize prints', () => {
  const definition = object(
    'kro.run/v1alpha1',
    'ResourceGraphDefinition',
    { name: 'd' },
    {
      spec: {
        resources: [
          { id: 'all', externalRef: { apiVersion: 'v1', kind: 'ServiceAccountList' } },
          {
            id: 'made',
            forEach: '${all}',
            template: { ...configMap('${each.metadata.name}'), data: { b10: 'x', b9: 'x', a: 'x' } },
          },
        ],
      },
    },
  );
  const { stdout } = rendered(
    { resources: ['a.yaml'] },
    { 'a.yaml': stream(definition, account('robot', 'a')) },
    '--only=decorators',
  );
  assert.match(stdout, 'apiVersion: v1\ndata:\n  a: x\n  b9: x\n  b10: x\nkind: ConfigMap\n');
  assert.not.match(stdout, /carrier|position|built-from/);
});

const listing = (resources, more) => toYaml({ resources, ...more });
const LEAF = { 'leaf/kustomization.yaml': listing(['w.yaml']), 'leaf/w.yaml': widget(BLOCK) };

withKustomize('bases that only list files are inlined, and their objects keep their files', () => {
  const files = {
    ...LEAF,
    'group/kustomization.yaml': listing(['../leaf', 'a.yaml'], { kind: 'Kustomization' }),
    'group/a.yaml': stream(configMap('a')),
    'moved/kustomization.yaml': listing(['../leaf'], { namespace: 'x' }),
  };
  const { builds, stderr } = rendered({ resources: ['group', 'moved'] }, files);
  assert.is(builds.length, 1);
  assert.match(builds[0], /resources:\n(?:- \.precast-inlined-\d+\n){2}- moved\n/);
  assert.match(stderr, /^leaf\/w\.yaml:2/);
});

withKustomize("a user's field specs get the same objects beside a base that only lists files", () => {
  const specs = toYaml({ commonLabels: [{ kind: 'Widget', path: 'metadata/labels', create: true }] });
  const files = { ...LEAF, 'leaf/w.yaml': `${widget(BLOCK)}---\n${stream(configMap('a'))}`, 'other/specs.yaml': specs };
  for (const [own, others] of [
    [{ configurations: ['other/specs.yaml'] }, {}],
    [{ Configurations: ['other/specs.yaml'] }, {}],
    [{}, { configurations: ['specs.yaml'] }],
  ]) {
    const top = {
      resources: ['leaf', ...(others.configurations ? ['other'] : [])],
      commonLabels: { team: 'x' },
      ...own,
    };
    const { stdout } = rendered(top, { ...files, 'other/kustomization.yaml': listing([], others) });
    assert.is(stdout.match(/team: x/g).length, 2);
  }
});

const leafWith = (text) => ({ 'leaf/kustomization.yaml': text });

/** What `top` lists beside its labels, and the files that differ from LEAF. */
const REFUSED_BASES = {
  'lists a file outside its folder': [{}, { ...leafWith(listing(['../w.yaml'])), 'w.yaml': widget(BLOCK) }],
  'is a Component': [{}, leafWith(listing(['w.yaml'], { kind: 'Component' }))],
  'has a wrong apiVersion': [{}, leafWith(listing(['w.yaml'], { apiVersion: 'v1' }))],
  'has an unknown field': [{}, leafWith(listing(['w.yaml'], { resource: [] }))],
  'is empty': [{}, leafWith('kind: Kustomization\n')],
  'lists a file twice': [{}, leafWith(listing(['w.yaml', 'w.yaml']))],
  'is listed twice': [{ resources: ['../leaf', '../leaf'] }],
  'is listed as a component': [{ resources: [], components: ['../leaf'] }],
  'is listed as a component too': [{ components: ['../leaf'] }],
  'lies above the overlay': [{ resources: ['..'] }, { 'kustomization.yaml': listing(['leaf/w.yaml']) }],
};

for (const [name, [listed, files]] of Object.entries(REFUSED_BASES)) {
  withKustomize(`a base that ${name} is still refused`, () => {
    const overlay = listing(['../leaf'], { labels: [{ pairs: { built: 'yes' } }], ...listed });
    const cwd = scratchFolder({ ...LEAF, 'top/kustomization.yaml': overlay, ...files });
    assert.is.not(kustomizeBuild(join(cwd, 'top'), []).status, 0);
    const { status, stdout, stderr } = precast(['render', 'top'], { cwd });
    assert.equal({ status, stdout }, { status: 1, stdout: '' });
    assert.not.match(stderr, 'inlined');
  });
}

test.run();
