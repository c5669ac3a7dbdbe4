// precast reads YAML as kubectl does, and prints only what kubectl reads the same.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseStream } from '../../../cli/input/documents';
import { manifestText } from '../../../cli/output/manifests';
import { canonicalJson } from '../../../lib/json';
import { editYaml } from '../../../lib/yaml/edit';
import { readYaml } from '../../../lib/yaml/read';
import { scratchFolder } from '../../support/files';
import { measured, runProgram, testWith } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { fuzzRounds, mutatedText, SEED } from '../../support/random-data';
import { parseYamlStream } from '../../support/yaml';

const asObject = (body, index) => `apiVersion: v1\nkind: A\nmetadata: {name: n${index}}\n${body}`;
const contentOf = (object) => canonicalJson({ ...object, metadata: undefined });

/** What kubectl makes of each text: undefined for one that it refuses. */
function byKubectl(texts) {
  const folder = scratchFolder(Object.fromEntries(texts.map((text, index) => [`${index}.yaml`, text])));
  const { stdout } = runProgram('kubectl', ['label', '--local', '-f', folder, 'z=1', '-o', 'json']);
  const objects = new Map(parseYamlStream(stdout).map((object) => [object.metadata.name, contentOf(object)]));
  return texts.map((_, index) => objects.get(`n${index}`));
}

/** For each text: kubectl's reading, precast's, kubectl's of what precast prints, and the rules that are raised. */
function compared(bodies) {
  const texts = bodies.map(asObject);
  const ours = texts.map((text) => parseStream(text, 'a.yaml'));
  const printed = ours.map(({ documents: [read] }) => (read ? manifestText({ ...read, manifest: read }) : ''));
  const [theirs, reread] = [texts, printed].map(byKubectl);
  return ours.map(({ documents: [read], findings }, index) => ({
    text: bodies[index],
    kubectl: theirs[index],
    precast: read && contentOf(read.object),
    printed: reread[index],
    rules: findings.map(({ rule }) => rule),
  }));
}

const READ_BY_KUBECTL = [
  'a:\n  args: [\n    "--a",\n    "--b"\n  ]\n',
  'a:\n  args: ["--a",\n  "--b"]\n',
  'a:\n  b: {\nc: d\n}\n',
  'a:\n  config: \'{\n    "b": 1\n  }\'\n',
  "a:\n  run: 'echo a\n\n    echo b\n\n'\n",
  'a: [kubectl, apply, -f, -]\n',
  'a: ["b"]# why\n',
  'a: [tcp:, udp]\n',
  'a:\n  b:\n  |\n    text\n',
  'a: "one\\\n\n  two"\n',
];

testWith(['kubectl'], 'what kubectl reads and YAML 1.2 forbids is read the same, with no finding', () => {
  for (const { text, kubectl, precast, printed, rules } of compared(READ_BY_KUBECTL)) {
    assert.ok(kubectl, text);
    assert.equal([precast, printed, rules], [kubectl, kubectl, []], text);
  }
});

const REFUSED_BY_KUBECTL = [
  'a:\n  b: c\n\t\n  d: e\n',
  'a: "x\\/y"\n',
  'a: "\\ud83d\\ude00"\n',
  'a: &v1.2 x\nb: *v1.2\n',
  'a: [curl, http://example.com/y?z=1]\n',
  'a: [::1]\n',
  'a: &b{c: d}\n',
  'a: "\x7f"\n',
];

testWith(['kubectl'], 'what kubectl cannot read gets a warning, and is printed so that it can', () => {
  for (const { text, kubectl, precast, printed, rules } of compared(REFUSED_BY_KUBECTL)) {
    assert.ok(precast, text);
    assert.equal([kubectl, printed, rules], [undefined, precast, ['input/unportable-yaml']], text);
  }
});

testWith(['kubectl'], 'the last of two equal keys wins, and is printed once with the comments', () => {
  const body = 'a:\n  b: 1\n  c: 2 # why\n  b: 3\n';
  const [{ kubectl, precast, printed, rules }] = compared([body]);
  assert.equal([precast, printed, rules], [kubectl, kubectl, ['input/repeated-key']]);
  const { documents, findings } = parseStream(asObject(body, 0), 'a.yaml');
  assert.equal([documents[0].text, findings[0].place.line], [asObject('a:\n  c: 2 # why\n  b: 3\n', 0), 7]);
});

test('an edit inside brackets is written so that kubectl can read it', () => {
  const edited = editYaml('a: [b]\n', { a: ['b'] }, { a: ['b', 'http://c?d'] });
  assert.equal(readYaml(edited), { ...readYaml(edited), value: { a: ['b', 'http://c?d'] }, portableText: edited });
});

const SEEDS = [
  'a:\n- b: c\n  d: [x, "u v", {k: v}]\n- - d\n  - e # note\n',
  'a:\n  b: [\n    "x",\n    z\n  ]\n  c: d\n',
  'a:\n  f: |\n    one\n\n      two\n  g: >-\n    p\n    q\nh: i\n',
  'a:\n  b: \'x\n\n    z\n  \'\n  c: "p\\n\\\n    q"\n',
  'a: &p {b: c, d: [e, -f]}\ng:\n  <<: *p\n  h: http://i/j\n    k\n',
  'a:\n  b: |\n    x\n    \ty\n  c: d\t# e\n  f: "g\n  \th"\n',
];

testWith(['kubectl'], 'damaged documents are never read differently in silence, nor printed unreadable', () => {
  const random = seededRandom(SEED);
  const mutants = Array.from({ length: fuzzRounds(4000) }, () => `${mutatedText(random, random.pick(SEEDS))}\n`);
  const results = compared([...new Set(mutants)].filter((text) => !/^(?:---|\.\.\.|%)/m.test(text)));
  const read = results.filter(({ precast }) => precast !== undefined);
  const isSound = ({ kubectl, precast, printed, rules }) =>
    precast === printed && (precast === kubectl || rules.includes('input/unportable-yaml'));
  assert.equal(
    read.filter((result) => !isSound(result)),
    [],
  );
  const refused = results.filter(({ kubectl, precast }) => kubectl !== undefined && precast === undefined);
  measured(
    `${results.length} damaged documents: ${read.length} read, and ${refused.length} refused that kubectl reads`,
  );
  assert.ok(refused.length < read.length / 20);
});

test.run();
