// What can be known of the Dockerfile without a container engine.
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseYaml } from '../../lib/yaml/read';
import { ROOT, scratchFolder } from '../support/files';
import { resourceList } from '../support/precast';
import { outputOf } from '../support/programs';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

const NOBODY = 65534;
const DOCKERFILE = read('Dockerfile');

function filesMatching(source) {
  const folder = dirname(source).replace('/source', ROOT);
  const names = readdirSync(folder).filter((name) => picomatch.isMatch(name, basename(source)));
  assert.ok(names.length > 0, source);
  return names.map((name) => join(folder, name));
}

test('the files that the Dockerfile copies from dist run a function as nobody, from a read-only folder', () => {
  const image = scratchFolder();
  for (const [, words] of DOCKERFILE.matchAll(/^COPY --from=build (.*)/gm)) {
    const sources = words.split(' ');
    const target = sources.pop();
    for (const source of sources.flatMap(filesMatching)) {
      const path = join(image, target, target.endsWith('/') ? basename(source) : '');
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(source, path);
    }
  }
  assert.match(DOCKERFILE, `USER ${NOBODY}`);
  const [entrypoint] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(DOCKERFILE)[1]);
  const queue = { apiVersion: 'scheduling.volcano.sh/v1beta1', kind: 'Queue', metadata: { name: 'q' } };
  // Only root can become another user.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const env = { PATH: `${image}${/^ENV PATH=([^:]*)/m.exec(DOCKERFILE)[1]}:${dirname(process.execPath)}` };
  outputOf('chmod', ['-R', 'a+rX,a-w', image]);
  try {
    const output = outputOf(entrypoint, [], { ...user, env, cwd: image, input: resourceList([queue]) });
    assert.equal(parseYaml(output).items[0].spec, { weight: 1, reclaimable: true });
  } finally {
    chmodSync(image, 0o700);
    outputOf('chmod', ['-R', 'u+w', image]);
  }
});

test('the image and the guide have the kustomize and the Helm that the tests run', () => {
  const [installer, guide] = [read('.ci/install-programs'), read('docs/guides/install.md')];
  for (const name of ['kustomize', 'helm']) {
    const [, tested] = new RegExp(`^${name}=(.*)`, 'm').exec(installer);
    assert.is(new RegExp(`^FROM \\S+/${name}:v?(.*)@sha256:[0-9a-f]{64} AS ${name}$`, 'm').exec(DOCKERFILE)[1], tested);
    assert.is(new RegExp(`^\\| ${name} \\|.*\\| (.*) \\|$`, 'im').exec(guide)[1], tested);
    assert.match(DOCKERFILE, `COPY --from=${name} `);
  }
});

test.run();
