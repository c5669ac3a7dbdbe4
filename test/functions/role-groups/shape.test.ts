import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withValue } from '../../../lib/json';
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

test("an editor's validator takes the groups of the cases, and refuses a misspelt field", () => {
  const isValid = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema);
  assert.ok(GROUPS.length > 30);
  for (const each of GROUPS) assert.ok(isValid(each), JSON.stringify(isValid.errors));
  assert.not.ok(isValid(groupOf({ replica: 2 })));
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
