// Kubernetes' CEL functions that parse text, on random text. A real API server must give the same answers.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileCel, fromJson } from '../../../lib/cel';
import { API_SERVER, withApiServer } from '../../support/api-server';
import { measured, testWith } from '../../support/programs';
import { PROBE, PROBES_PATH, probeCrd } from '../../support/probe';
import { seededRandom } from '../../support/random';
import { fuzzRounds, SEED, words } from '../../support/random-data';

/** The server reports no more faults than this for one object. */
const BATCH = 100;

const random = seededRandom(SEED);
const soup = (scraps, most) => random.some(most, () => random.pick(scraps)).join('');

const URL_SCRAPS = [...words('x x y.z : :80 / / ? # % %20 %2F %41 %zz @ = & ; + é " < | ^ * ! ( \\ {'), ' '];
const url = () =>
  random.pick(['http://', 'http://', 'a:', '/', '//', '', 'HTTPS://u:p@', '//[::1]']) + soup(URL_SCRAPS, 6);
const amount = () =>
  random.pick(words('0 1 15 +1 -5 100 99999999999 1. 1.0 1.5 0.001 1.2.3')) +
  soup(words('0 e2 e-1 m k M Ki Gi Ti b'), 2);
const address = () =>
  random.chance(0.4)
    ? Array.from({ length: 4 }, () => random.pick(words('0 1 10 127 169 254 224 255 256 01'))).join('.')
    : soup(words(':: : : 1: 0: ffff: fe80 ff02 1 A 1.2.3.4 01.2.3.4 0:0:0: %e'), 7);
const network = () => address() + random.pick(words('/0 /8 /08 /33 /64 /128 / /+8'));
const version = () => random.pick(['1.2.3', '1.2.3', 'v1', '1.2', '01.0.0', '']) + soup(words('- + . a 0 01 1 _'), 4);

/** Each expression gives a string for any `self.text`. */
const PROBES = {
  url: [url, "isURL(self.text) ? 'valid' : '-'"],
  ...Object.fromEntries(
    ['getHost()', 'getHostname()', 'getPort()', 'getEscapedPath()', 'getQuery().size()'].map((call, i) => [
      `url${i}`,
      [
        () => url().replaceAll('#', ''),
        `isURL(self.text) && !self.text.startsWith('//') ? string(url(self.text).${call}) : '-'`,
      ],
    ]),
  ),
  quantity: [
    amount,
    "!isQuantity(self.text) ? '-' : quantity(self.text).isInteger() ? string(quantity(self.text).asInteger()) : 'part'",
  ],
  ip: [address, "!isIP(self.text) ? '-' : ip(self.text).isGlobalUnicast() ? string(ip(self.text)) : 'special'"],
  cidr: [network, "isCIDR(self.text) ? string(cidr(self.text).masked()) : '-'"],
  semver: [version, "isSemver(self.text) ? 'strict' : isSemver(self.text, true) ? 'loose' : '-'"],
};

function listSchema(expression) {
  const properties = { text: { type: 'string', maxLength: 80 }, ours: { type: 'string', maxLength: 200 } };
  const items = { type: 'object', properties, 'x-kubernetes-validations': [{ rule: `(${expression}) == self.ours` }] };
  return { type: 'array', maxItems: BATCH, items };
}

async function disagreements(server, field, [makeText, expression]) {
  const program = compileCel(expression, { dialect: 'kubernetes', variables: ['self'] });
  const answers = Array.from({ length: BATCH }, makeText).map((text) => ({
    text,
    ours: String(program.evaluate(new Map([['self', fromJson({ text })]]))),
  }));
  const { status, body } = await server.call('POST', `${PROBES_PATH}?dryRun=All`, { ...PROBE, [field]: answers });
  if (status === 201) return [];
  return body.details.causes.map(
    (cause) => `${expression}: ${JSON.stringify(answers[/\[(\d+)/.exec(cause.field)[1]])}`,
  );
}

testWith(API_SERVER, 'URLs, quantities, addresses and versions are read as the API server reads them', () =>
  withApiServer(async (server) => {
    const probes = Object.entries(PROBES);
    const properties = Object.fromEntries(probes.map(([field, [, expression]]) => [field, listSchema(expression)]));
    server.installCrds(probeCrd({ type: 'object', properties }));
    const rounds = fuzzRounds(3);
    for (let round = 0; round < rounds; round++) {
      for (const [field, probe] of probes) assert.equal(await disagreements(server, field, probe), []);
    }
    measured(`${rounds * probes.length * BATCH} texts are read as kube-apiserver reads them`);
  }),
);

test.run();
