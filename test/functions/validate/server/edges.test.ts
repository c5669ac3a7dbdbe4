import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { API_SERVER, withApiServer } from '../../../support/api-server';
import { collectionOf, errorsOn, refusalOf } from '../../../support/differential';
import { testWith } from '../../../support/programs';
import { CREATIONS, objectOf, UPDATES } from './edges';
import { parseYamlStream } from '../../../support/yaml';

const crds = readFileSync(join(__dirname, 'seeds/crds.yaml'), 'utf8');
const context = parseYamlStream(crds);
const rulesOn = (object, base) => [...new Set(errorsOn(object, { context, base }).map((error) => error.split(' ')[0]))];

for (const [kind, changes, rule] of CREATIONS) {
  test(`${kind} with ${changes.slice(0, 100)}`, () =>
    assert.equal(rulesOn(objectOf(kind, changes), []), rule ? [rule] : []));
}

for (const [kind, before, after, rule] of UPDATES) {
  test(`${kind} from {${before}} to {${after}}`, () => {
    assert.equal(rulesOn(objectOf(kind, after), [objectOf(kind, before)]), rule ? [rule] : []);
  });
}

testWith(API_SERVER, 'a real API server refuses just the rows that name a rule', () =>
  withApiServer(async (server) => {
    server.installCrds(crds);
    const disagreements = [];
    for (const [kind, changes, rule] of CREATIONS) {
      const object = objectOf(kind, changes);
      const refusal = await refusalOf(server, 'POST', await collectionOf(server, object), object);
      if (Boolean(refusal) !== Boolean(rule)) disagreements.push(`${kind} ${changes.slice(0, 100)}: ${refusal}`);
    }
    for (const [index, [kind, before, after, rule]] of UPDATES.entries()) {
      const [stored, update] = [before, after].map((changes) =>
        JSON.stringify(objectOf(kind, changes, `row-${index}`)),
      );
      server.kubectl(['apply', '--validate=false', '-f', '-'], stored);
      const { status, stderr } = server.tryKubectl(
        ['apply', '--validate=false', '--dry-run=server', '-f', '-'],
        update,
      );
      if ((status !== 0) !== Boolean(rule)) disagreements.push(`${kind} {${before}} to {${after}}: ${stderr}`);
    }
    assert.equal(disagreements, []);
  }),
);

test.run();
