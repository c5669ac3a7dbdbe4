import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compileRegex } from '../../../lib/regex';
import { patternFault, USUAL_PATTERNS } from '../../../lib/schema/pattern';
import { seededRandom } from '../../support/random';
import { SEED } from '../../support/random-data';

const PIECES = ['a', 'v', 'Z', '0', '1', '.', '-', '+', 'Gi', 'e', 'alpha', '\n', 'é', '😀', '_'];

for (const pattern of USUAL_PATTERNS) {
  test(`only what RE2 matches passes for ${pattern}`, () => {
    const [random, regex, faultOf] = [seededRandom(SEED), compileRegex(pattern), patternFault(pattern)];
    const texts = Array.from({ length: 3000 }, (_, index) =>
      Array.from({ length: index % 5 }, () => random.pick(PIECES)).join(''),
    );
    const accepted = texts.filter((text) => faultOf(text) === undefined);
    assert.equal(
      accepted,
      texts.filter((text) => regex.test(text)),
    );
    assert.ok(accepted.length > 0 && accepted.length < texts.length);
  });
}

test.run();
