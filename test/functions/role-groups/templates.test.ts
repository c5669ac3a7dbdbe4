import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inProcess, render } from '../../support/precast';
import { DEPLOYMENT, expanded, group, groupOf, LEADER_WORKER_SET, pod } from '../../support/role-groups';

function using(template, vars, { engine, ...fields } = {}) {
  const roles = [{ name: 'serve', workload: DEPLOYMENT, templateRef: { name: 'base', vars }, ...fields }];
  return group({ roleTemplates: [{ name: 'base', engine, template }], roles });
}

const text = (...lines) =>
  ['spec:', '  containers:', '  - name: engine', '    image: engine:1', ...lines.map((line) => `    ${line}`), ''].join(
    '\n',
  );
const args = (...list) => pod({ args: list });
const patched = (templatePatch) => using(pod(), {}, { templatePatch });
const operation = (...jsonPatch) => patched({ jsonPatch });
const adding = (index, value, vars) =>
  using(args('a', 'z'), vars, {
    templatePatch: { jsonPatch: [{ op: 'add', path: `/spec/containers/0/args/${index}`, value }] },
  });

const ARGS = {
  'a jsonPatch appends each item of a list': [adding('-', '{{ .l }}', { l: ['x', 2] }), ['a', 'z', 'x', '2']],
  'a jsonPatch inserts the items in order': [adding(1, '{{ .l }}', { l: '- x\n- 2' }), ['a', 'x', '2', 'z']],
  'a jsonPatch adds no empty argument': [adding('-', '{{ if .l }}x{{ end }}', {}), ['a', 'z']],
  'a jsonPatch can test a quantity that is a number': [
    using(
      pod({ args: [], resources: { limits: { cpu: 1 } } }),
      {},
      {
        templatePatch: { jsonPatch: [{ op: 'test', path: '/spec/containers/0/resources/limits/cpu', value: 1 }] },
      },
    ),
    [],
  ],
  'a literal that starts with a dash stays text': [using(args('{{ "- x" }}')), ['- x']],
  'a number in a jsonPatch takes the type of its field': [
    operation(
      { op: 'add', path: '/spec/containers/0/args', value: [] },
      { op: 'add', path: '/spec/containers/0/args/-', value: 8 },
    ),
    ['8'],
  ],
  'a string that is a block list is spliced, and keeps its spelling': [
    using(args('{{ .a }}'), { a: '- 0.90\n- yes\n' }),
    ['0.90', 'yes'],
  ],
  'a list from a function is spliced': [using(args('{{ splitList "," .a }}'), { a: 'x,y' }), ['x', 'y']],
  'YAML from a function stays text': [using(args('{{ toYaml .a }}'), { a: ['x'] }), ['- x']],
  'a block list beside other text stays text': [using(args('={{ .a }}'), { a: '- x' }), ['=- x']],
  'a printed empty string stays': [
    using(args('{{ if true }}{{ .a }}{{ end }}', '{{ with .a }}x{{ end }}'), { a: '' }),
    [''],
  ],
  'spliced items are not rendered again': [using(args('{{ .a }}'), { a: ['{{ .b }}'] }), ['{{ .b }}']],
  'null unsets': [using(args('{{ .a | default "d" }}'), { a: 'x' }, { templatePatch: { vars: { a: null } } }), ['d']],
  'engine: none leaves braces': [using(args('{{ .a }}'), undefined, { engine: 'none' }), ['{{ .a }}']],
  'Handlebars splices too': [
    using(args('{{#if a}}{{a}}{{/if}}', '{{#if b}}x{{/if}}'), { a: [1, 2] }, { engine: 'handlebars' }),
    ['1', '2'],
  ],
  'text keeps the spelling of scalars': [
    using(text('args: [0.90, yes, {{ .a }}]'), { a: '010' }),
    ['0.90', 'yes', '010'],
  ],
  'text indents a value that starts its line': [
    using(text('args:', '{{ .a }}', '- z'), { a: '- x\n- y\n' }),
    ['x', 'y', 'z'],
  ],
  'text splices a list that starts its line': [
    using(text('args:', '{{ .a }}', '{{ .b }}'), { a: ['x: y', 2], b: [] }),
    ['x: y', '2'],
  ],
  'text takes a quoted value of several lines': [
    using(text('args: [{{ .a | quote }}]'), { a: 'x\ny: z' }),
    ['x\ny: z'],
  ],
  'text leaves nindent to the author': [
    using(text('args: {{- toYaml .a | nindent 6 }}'), { a: ['x', 'y'] }),
    ['x', 'y'],
  ],
};

for (const [name, [source, expected]] of Object.entries(ARGS)) {
  test(name, () => {
    const { get, findings } = expanded(source);
    assert.equal(findings, []);
    assert.equal(get('Deployment').spec.template.spec.containers[0].args, expected);
  });
}

test('keys are rendered, and a file mode is octal', () => {
  const template = {
    spec: {
      ...pod().spec,
      nodeSelector: { '{{ .key }}': '{{ 1 }}' },
      volumes: [{ name: 'v', secret: { defaultMode: '{{ .mode }}' } }],
    },
  };
  const { spec } = expanded(using(template, { key: 'constructor', mode: '0440' })).get('Deployment').spec.template;
  assert.is(JSON.stringify(spec.nodeSelector), '{"constructor":"1"}');
  assert.is(spec.volumes[0].secret.defaultMode, 0o440);
});

test('an inline template is rendered for both pods once either patch has vars', () => {
  const leaderWorkerSet = { patchLeaderTemplate: { vars: { a: 'leader' } } };
  const { get } = expanded(
    groupOf({ workload: LEADER_WORKER_SET, template: args('{{ .a | default "worker" }}'), leaderWorkerSet }),
  );
  const { leaderTemplate, workerTemplate } = get('LeaderWorkerSet').spec.leaderWorkerTemplate;
  assert.equal(
    [leaderTemplate, workerTemplate].map(({ spec }) => spec.containers[0].args),
    [['leader'], ['worker']],
  );
});

const doubling = Array.from({ length: 60 }, () => ({ op: 'copy', from: '/spec/x', path: '/spec/x/-' }));

const FAULTS = [
  [
    using(pod(), { a: [{ $patch: 'replace' }] }, { templatePatch: { spec: { containers: ['{{ .a }}'] } } }),
    'error template',
    'a value holds the directive $patch',
  ],
  [
    operation({ op: 'add', path: '/spec/containers/-', value: '{{ list }}' }, { op: 'remove', path: '/spec/volumes' }),
    'error patch spec.roles[0].templatePatch.jsonPatch[1]:',
  ],
  [adding(0, '{{ until 200000 }}', {}), 'error limit spec.roles[0].templatePatch.jsonPatch:'],
  [
    using(args('{{ .modle }}'), { model: 'a' }),
    'unset-variable spec.roleTemplates[0].template.spec.containers[0].args[0]:',
    'Role "serve": in template "base"',
    'Did you mean "model"?',
  ],
  [
    using(
      args('{{ .a }}'),
      {},
      { workload: LEADER_WORKER_SET, leaderWorkerSet: { patchLeaderTemplate: { vars: { a: 1 } } } },
    ),
    'unset-variable',
    'for the worker',
  ],
  [using(args('{{ .a }}'), {}, { workload: LEADER_WORKER_SET }), 'unset-variable', 'Role "serve": in template'],
  [using(args('--a={{ .a }}'), { a: [1] }), 'error template', '{{ .a }}: cannot print a list'],
  [using(args('{{ .a }}'), { a: { b: 1 } }), 'error template', 'cannot print a map'],
  [using(args('{{ .a }}'), { a: '- "open' }), 'error template', 'is not a YAML list'],
  [using(args('{{ .a }}'), { a: [{ b: 1 }] }), 'value-type', 'args[0]', 'found a map'],
  [using(pod({ resources: '{{ .a }}' }), { a: 'limits: {}' }), 'value-type', 'resources', 'Expected a map'],
  [using(pod({ tty: '{{ .a }}' }), { a: 'maybe' }), 'value-type', 'tty', '"maybe"'],
  [using(pod({}, { labels: { a: 'x', '{{ .a }}': 'y' } }), { a: 'a' }), 'error template', 'already has'],
  [using(text('args: ["{{ .a }}"]'), { a: 'x"]\nhostPID: true' }), 'error template', 'several lines'],
  [using(text('args:', '- {{ .a }}'), { a: '' }), 'value-type', 'args[0] is null'],
  [using('{{/* nothing */}}', {}), 'error template', 'no container'],
  [
    using(args('{{ range 9999 }}{{ range 9999 }}{{ end }}{{ end }}', '{{ 1 }}'), {}, { workload: LEADER_WORKER_SET }),
    'error limit',
    '5000000 steps',
  ],
  // Within the limit for the leader alone, though the worker starts from the same pod.
  [
    using(args('x{{ range 1300 }}{{ range 1300 }}{{ end }}{{ end }}'), {}, { workload: LEADER_WORKER_SET }),
    'error limit',
    'for the worker',
  ],
  [using(pod(), { a: 1 }, { engine: 'none' }), 'warning ignored', 'engine: none'],
  [
    patched(pod({ imagePulPolicy: 'Always' })),
    'pod-field spec.roles[0].templatePatch.spec.containers[0].imagePulPolicy:',
    '"imagePullPolicy"',
  ],
  [
    patched({ spec: { containers: [{ image: 'a' }] } }),
    'error patch spec.roles[0].templatePatch.spec.containers[0]:',
    'merge key, name',
  ],
  [patched({ spec: { containers: { name: 'a' } } }), 'value-type', 'Expected a list'],
  [patched({ spec: { containers: null } }), 'error template', 'no container'],
  [patched({ vars: ['a'] }), 'invalid-spec spec.roles[0].templatePatch.vars:'],
  [operation({ op: 'add', path: '/spec/hostNetwrok', value: true }), 'pod-field', '/spec/hostNetwrok', '"hostNetwork"'],
  [operation({ op: 'add', path: '/spec/priority', value: '{{ "high" }}' }), 'value-type', '/spec/priority'],
  [
    operation({ op: 'copy', from: '/spec/containers/0/name', path: '/spec/volumes' }),
    'error patch',
    'does not fit /spec/volumes',
  ],
  [
    operation({ op: 'test', path: '/spec/containers/0/name', value: 'a' }),
    'error patch spec.roles[0].templatePatch.jsonPatch[0]:',
  ],
  [operation({ op: 'add', path: '/spec/containers/-', value: null }), 'error value-type', 'the value is null'],
  [using(args('{{ .model.path }}'), { model: {} }), 'error unset-variable', '.model.path'],
];

for (const [source, ...words] of FAULTS) {
  test(words.join(' '), () => {
    const { findings } = expanded(source);
    assert.is(findings.length, 1, findings.join('\n'));
    for (const word of words) assert.ok(findings[0].includes(word), findings[0]);
  });
}

test('a jsonPatch that keeps doubling is stopped', () => {
  const { findings } = expanded(patched({ jsonPatch: [{ op: 'add', path: '/spec/x', value: [] }, ...doubling] }));
  assert.match(findings.join('\n'), /error limit .*5000000 steps/);
});

test('a flood of wrong values is stopped', () => {
  const { findings } = expanded(using(pod({ ports: ['{{ until 999999 }}'] }), {}));
  assert.ok(findings.length < 5000 && findings.some((line) => line.startsWith('error limit')));
});

const UNQUOTED = `apiVersion: workloads.x-k8s.io/v1alpha1
kind: RoleBasedGroup
metadata: {name: llm}
spec:
  roleTemplates:
  - name: script
    template:
      spec:
        containers:
        - name: shell
          image: "{{ .image }}"
  - template:  # not YAML as it stands
        # deeper than the text
      spec:
        containers:
        - name: engine
          image: engine:1
          args:
          - {{ .tp }}
{{- if .trace }}
          - --trace
{{- end }}
          ports:
          - containerPort: {{ .port }}

    name: base
  roles:
  - name: shell
    templateRef: {name: script, vars: {image: 'a"b'}}
  - name: serve
    templateRef: {name: base, vars: {tp: 4, port: 80, trace: true}}
`;

for (const [name, ending] of [
  ['LF', '\n'],
  ['CRLF', '\r\n'],
]) {
  test(`unquoted placeholders make a template text, and leave its neighbour structured (${name})`, () => {
    const { objects, stderr } = render(['-'], { input: UNQUOTED.replaceAll('\n', ending) });
    const containerOf = (role) =>
      objects.find(({ metadata }) => metadata.name === `llm-${role}`).spec.template.spec.containers[0];
    assert.is(stderr, '');
    assert.equal([containerOf('serve').args, containerOf('serve').ports], [['4', '--trace'], [{ containerPort: 80 }]]);
    assert.is(containerOf('shell').image, 'a"b');
  });
}

const LINES = [
  ['tp: 4, port: 80, ', '', [19, 24]],
  ['port: 80', 'port: http', [24]],
  ['tp: 4', 'tp: "a: b: c"', [19]],
  ['- --trace', '- {{ trace }}', [21]],
  ['ports:', 'prots:', [23]],
];

for (const [before, after, lines] of LINES) {
  test(`with "${after}" for "${before}", findings are at lines ${lines}`, () => {
    const { stderr } = inProcess(['render', '--only', 'role-groups', '-'], { input: UNQUOTED.replace(before, after) });
    assert.equal(
      [...stderr.matchAll(/:(\d+):\d+: error/g)].map(([, line]) => Number(line)),
      lines,
      stderr,
    );
  });
}

test.run();
