import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatPath } from '../../../lib/field-path';
import { canonicalJson } from '../../../lib/json';
import { MERGE_KEYS, MERGED_SCALAR_LIST, strategicMerge } from '../../../lib/kubernetes/strategic-merge';
import { API_SERVER, withApiServer } from '../../support/api-server';
import { measured, outputOf, testWith } from '../../support/programs';
import { seededRandom } from '../../support/random';

const named = (names) => [...names].map((name) => ({ name }));

for (const [patch, order] of Object.entries({ D: 'DABC', BD: 'ABDC', DB: 'DABC', CA: 'BCA', '': 'ABC' })) {
  test(`ABC patched with "${patch}" is ${order}`, () => {
    assert.equal(strategicMerge({ env: named('ABC') }, { env: named(patch) }), {
      value: { env: named(order) },
      faults: [],
    });
  });
}

// Kubernetes leaves these directives in the object or drops what they hold, which nobody means.
const WHERE_THE_BASE_HAS_NOTHING = [
  [{ nodeSelector: { $patch: 'replace', a: 'b' } }, { nodeSelector: { a: 'b' } }],
  [{ tolerations: [{ $patch: 'replace' }, { key: 'a' }] }, { tolerations: [{ key: 'a' }] }],
  [
    { containers: [{ name: 'a', image: null, env: [{ name: 'A', $patch: 'delete' }] }] },
    { containers: [{ name: 'a', env: [] }] },
  ],
];

for (const [patch, value] of WHERE_THE_BASE_HAS_NOTHING) {
  test(`no directive survives ${canonicalJson(patch)}`, () => assert.equal(strategicMerge({}, patch).value, value));
}

const FAULTS = [
  [
    { containers: [{ name: 'a', ports: [{ name: 'http' }] }] },
    'containers[0].ports[0]: An item of ports needs its merge key, containerPort.',
  ],
  [{ env: [{ $patch: 'delete' }] }, 'env[0]: An item of env needs its merge key'],
  [{ env: [{ name: 'A', $patch: 'replace' }] }, 'env[0]: In a list, "$patch: replace" replaces the whole list'],
  [{ tolerations: [{ key: 'a', $patch: 'delete' }] }, 'tolerations[0]: tolerations is replaced whole'],
  [{ affinity: { $patch: 'merge' } }, 'affinity.$patch: $patch must be delete or replace'],
  [{ volumes: [{ name: 'a', $retainKeys: ['name'], emptyDir: {} }] }, 'volumes[0].emptyDir: The patch sets emptyDir'],
  [{ env: named('AB'), '$setElementOrder/env': named('BA') }, 'in the same order'],
  [{ '$setElementOrder/env': ['A'] }, 'must be a list of maps, each with name'],
];

for (const [patch, words] of FAULTS) {
  test(`refuses ${canonicalJson(patch)}`, () => {
    const { faults } = strategicMerge({ env: named('A') }, patch);
    assert.match(faults.map(({ path, message }) => `${formatPath(path)}: ${message}`).join('\n'), words);
  });
}

test('__proto__ is an ordinary key', () => {
  const { value } = strategicMerge({ labels: { a: 'b' } }, JSON.parse('{"labels": {"__proto__": "c"}}'));
  assert.is(JSON.stringify(value), '{"labels":{"a":"b","__proto__":"c"}}');
});

const PATCHES = 200;
const BASES_PER_PATCH = 4;
/** The field that tells a patched item from the base's, for each list that merges. */
const POD_LISTS = {
  volumes: 'hostPath',
  hostAliases: 'hostnames',
  resourceClaims: 'resourceClaimName',
  topologySpreadConstraints: 'whenUnsatisfiable',
  imagePullSecrets: '',
  schedulingGates: '',
};
const CONTAINER_LISTS = { env: 'value', ports: 'name', volumeMounts: 'subPath', volumeDevices: 'name' };

/** Every base has items 1 and 2 of each list, so a directive inside those always has something to act on. */
function generator(random) {
  const word = () => random.pick(['red', 'green', 'blue']);
  const subset = (values) => random.shuffled(values.filter(() => random.chance(0.5)));
  const keyed = (list, id) => ({ [MERGE_KEYS.get(list)]: list === 'ports' ? id : `k${id}` });
  const detail = (field) =>
    field ? { [field]: { hostPath: { path: word() }, hostnames: [word()] }[field] ?? word() } : {};
  const labels = (value) => Object.fromEntries(subset(['a', 'b', 'c']).map((key) => [key, value()]));
  const baseList = (list, make) =>
    random.shuffled([1, 2, ...subset([3, 4, 5, 2])]).map((id) => ({ ...keyed(list, id), ...make() }));
  const baseLists = (lists) =>
    Object.fromEntries(Object.entries(lists).map(([list, field]) => [list, baseList(list, () => detail(field))]));
  const container = () => ({
    image: word(),
    args: [word(), word()],
    resources: { limits: { cpu: '1' }, claims: named('ab') },
    ...baseLists(CONTAINER_LISTS),
  });

  const mapPatch = () =>
    random.pick([
      labels(() => random.pick([word(), null])),
      { $patch: 'replace', ...labels(word) },
      { $patch: 'delete' },
      null,
    ]);
  const listPatch = (list, make) => {
    const ids = subset([1, 2, 3, 4, 5, 6]);
    const items = (chosen, inBase) => chosen.map((id) => ({ ...keyed(list, id), ...make(inBase && id < 3) }));
    const order = ids.map((id) => keyed(list, id));
    return random.pick([
      { [list]: items(ids, true) },
      { [list]: items([...ids, ...ids.slice(0, 1)], false) },
      { [list]: items(ids, true).map((item, i) => (random.chance(0.4) ? { ...order[i], $patch: 'delete' } : item)) },
      { [list]: random.shuffled([{ $patch: 'replace' }, ...items(ids, false)]) },
      {
        [list]: items(
          ids.filter(() => random.chance(0.5)),
          true,
        ),
        [`$setElementOrder/${list}`]: order,
      },
      { [`$setElementOrder/${list}`]: order },
      { [list]: null },
    ]);
  };
  const itemPatch = (field) => (isInBase) => {
    if (!isInBase || !field || random.chance(0.6)) return detail(field);
    return field === 'hostPath' ? { $retainKeys: ['name', 'emptyDir'], emptyDir: {} } : { [field]: null };
  };
  const listPatches = (lists) =>
    subset(Object.entries(lists)).map(([list, field]) => listPatch(list, itemPatch(field)));
  const containerPatch = (isInBase) => {
    const fields = subset([{ args: [word()] }, { resources: { limits: { memory: '1Gi' }, claims: named('c') } }]);
    return Object.assign({ image: word() }, ...fields, ...(isInBase ? listPatches(CONTAINER_LISTS) : []));
  };
  return {
    base: () => ({
      metadata: { labels: { z: word(), ...labels(word) }, finalizers: ['z', ...subset(['a', 'b', 'c'])] },
      spec: {
        nodeSelector: { a: word() },
        tolerations: [{ key: word() }],
        containers: baseList('containers', container),
        initContainers: baseList('initContainers', container),
        ...baseLists(POD_LISTS),
      },
    }),
    patch: () => ({
      metadata: {
        labels: mapPatch(),
        ...random.pick([{}, { finalizers: subset(['a', 'b', 'd']) }, { '$deleteFromPrimitiveList/finalizers': ['a'] }]),
      },
      spec: Object.assign(
        listPatch('containers', containerPatch),
        ...subset([
          { nodeSelector: mapPatch() },
          { tolerations: [{ key: 'new' }] },
          { hostNetwork: true },
          listPatch('initContainers', containerPatch),
        ]),
        ...listPatches(POD_LISTS),
      ),
    }),
  };
}

testWith(['kubectl'], 'generated patches give what kubectl gives', () => {
  const generate = generator(seededRandom(4));
  for (let round = 0; round < PATCHES; round++) {
    const [patch, bases] = [generate.patch(), Array.from({ length: BASES_PER_PATCH }, generate.base)];
    const input = bases
      .map((template) => JSON.stringify({ apiVersion: 'v1', kind: 'PodTemplate', metadata: { name: 'p' }, template }))
      .join('\n');
    const args = [
      'patch',
      '--local',
      '--type',
      'strategic',
      '-f',
      '-',
      '-o',
      'jsonpath={.template}{"\\n"}',
      '-p',
      JSON.stringify({ template: patch }),
    ];
    const expected = outputOf('kubectl', args, { input }).trim().split('\n');
    bases.forEach((base, i) => {
      assert.equal(
        strategicMerge(base, patch),
        { value: JSON.parse(expected[i]), faults: [] },
        JSON.stringify({ patch, base }),
      );
    });
  }
  measured(`${PATCHES} patches, each on ${BASES_PER_PATCH} pod templates, agree with kubectl patch --local`);
});

testWith(API_SERVER, "the merge keys are those of the server's OpenAPI document", () =>
  withApiServer(async (server) => {
    const { schemas } = (await server.call('GET', '/openapi/v3/api/v1')).body.components;
    const [types, lists] = [new Set(['io.k8s.api.core.v1.PodTemplateSpec']), []];
    for (const type of types) {
      for (const [, name] of JSON.stringify(schemas[type]).matchAll(/#\/components\/schemas\/([\w.]+)/g)) {
        types.add(name);
      }
      lists.push(...Object.entries(schemas[type].properties ?? {}).filter(([, field]) => field.type === 'array'));
    }
    for (const [name, field] of lists) {
      const merges = field['x-kubernetes-patch-strategy']?.includes('merge') ?? false;
      assert.is(MERGE_KEYS.has(name) || name === MERGED_SCALAR_LIST, merges, name);
      if (merges) assert.is(MERGE_KEYS.get(name), field['x-kubernetes-patch-merge-key'], name);
    }
    assert.equal(
      [...MERGE_KEYS.keys()].filter((name) => !lists.some(([other]) => other === name)),
      [],
    );
    measured(`${lists.length} lists of a pod template merge as the API server's OpenAPI document says`);
  }),
);

test.run();
