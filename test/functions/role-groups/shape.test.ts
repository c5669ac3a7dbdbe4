import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isMap, valueAt, withValue } from '../../../lib/json';
import { parseYaml } from '../../../lib/yaml/read';
import schema from '../../../schemas/role-based-group.schema.json';
import { ROOT } from '../../support/files';
import { measured } from '../../support/programs';
import { seededRandom } from '../../support/random';
import { expanded, groupOf } from '../../support/role-groups';

const FOLDER = join(ROOT, 'test/cases/role-groups');
const GROUPS = readdirSync(FOLDER)
  .flatMap((file) => parseYaml(readFileSync(join(FOLDER, file), 'utf8')).items)
  .filter(({ kind }) => kind.startsWith('RoleBasedGroup'));
const ODD_VALUES = [
  null,
  undefined,
  0,
  -1,
  1.5,
  2n ** 60n,
  true,
  '',
  'x',
  '{{',
  '{{ .x }}',
  [],
  [null],
  [[]],
  ['x'],
  [{}],
  {},
  { name: 7 },
  { $patch: 'delete' },
];

const pathsIn = (value, path) => [
  path,
  ...Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, child]) =>
    pathsIn(child, [...path, Array.isArray(value) ? Number(key) : key]),
  ),
];

const isValid = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema);

test("an editor's validator takes the groups of the cases, and refuses a misspelt field", () => {
  assert.ok(GROUPS.length > 30);
  for (const each of GROUPS) assert.ok(isValid(each), JSON.stringify(isValid.errors));
  assert.not.ok(isValid(groupOf({ replica: 2 })));
});

test("an unknown field is refused wherever an editor's validator refuses it", () => {
  const refusedByEditor = GROUPS.flatMap((source) =>
    pathsIn(source.spec, ['spec'])
      .filter((path) => isMap(valueAt(source, ...path)))
      .map((path) => [path.join('.'), withValue(source, [...path, 'stray'], 'x')])
      .filter(([, broken]) => !isValid(broken)),
  );
  assert.ok(refusedByEditor.length > 100);
  for (const [place, broken] of refusedByEditor) {
    const { findings, generated } = expanded(broken);
    assert.match(findings.join('\n'), /^error invalid-spec \S+\.stray:/m, place);
    assert.equal(generated, [], place);
  }
});

test('a value of any shape in any field never crashes, and always gives objects or an error', () => {
  const [random, rounds] = [seededRandom(2), 3000];
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    const source = random.pick(GROUPS);
    const broken = withValue(source, random.pick(pathsIn(source.spec, ['spec'])), random.pick(ODD_VALUES));
    const { status, generated } = expanded(broken);
    assert.ok(status === 1 || generated.length > 0 || broken.spec.replicas === 0);
    refused += status;
  }
  measured(`${rounds} damaged groups, ${refused} refused, none crashed`);
});

test.run();
