import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { builtInKinds } from '../../../lib/schema/built-in';
import { catalogue, typeDefinition } from '../../../lib/schema/catalogue';
import { API_SERVER, withApiServer } from '../../support/api-server';
import { errorsOn } from '../../support/differential';
import { measured, testWith } from '../../support/programs';

function typeOf({ $ref, items, additionalProperties, type, format }) {
  if ($ref) return $ref.replace('#/definitions/', '');
  if (items) return `list of ${typeOf(items)}`;
  if (additionalProperties) return `map of ${typeOf(additionalProperties)}`;
  return type === 'number' ? type : `${type} ${format}`;
}

const fieldsOf = ({ properties = {} }) =>
  Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, typeOf(field)]));

testWith(API_SERVER, "the built-in schemas agree with a real server's OpenAPI document", () =>
  withApiServer(async (server) => {
    const { definitions } = (await server.call('GET', '/openapi/v2')).body;
    const names = Object.keys(catalogue().types).filter((name) => !name.endsWith('.ResourceClaimStatus'));
    for (const name of names) assert.equal(fieldsOf(typeDefinition(name)), fieldsOf(definitions[name]), name);
    measured(`${names.length} built-in types have the server's fields`);

    const served = Object.values(definitions)
      .filter(({ properties }) => properties?.metadata?.$ref?.endsWith('.ObjectMeta'))
      .flatMap((definition) => definition['x-kubernetes-group-version-kind'] ?? [])
      .map(({ group, version, kind }) => ({ apiVersion: group ? `${group}/${version}` : version, kind }));
    assert.ok(served.length > 60);
    for (const each of served) {
      const errors = errorsOn({ ...each, metadata: { name: 'a' } });
      assert.equal(
        errors.filter((error) => error.startsWith('schema/')),
        [],
      );
    }
    for (const { apiVersion, kind, served: isServed } of builtInKinds()) {
      assert.is(
        served.some((each) => each.apiVersion === apiVersion && each.kind === kind),
        isServed,
        `${apiVersion} ${kind}`,
      );
    }
  }),
);

test.run();
