import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { INPUT_RULES } from '../../lib/engine/engine-rules';
import { type JsonMap, mapAt } from '../../lib/json';
import { discreetKustomizeMessage, mayHoldSecret } from '../../lib/kubernetes/secrets';
import type { Collector } from '../input/collector';
import { runProgram, withTemporaryFolder } from '../system/programs';

export interface Build {
  /** Paths from a new temporary folder, and their contents. kustomize gets nothing else to read. */
  readonly files: ReadonlyMap<string, string | Buffer>;
  /** The folder among them to build. */
  readonly top: string;
  /** The user's kustomization, for a finding. */
  readonly file: string;
}

/** Runs the real kustomize, plugins off. Undefined, with a finding, if it fails. */
export function runKustomize({ files, top, file }: Build, into: Collector): JsonMap[] | undefined {
  const { stdout, failure } = withTemporaryFolder((copy) => {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), content);
    }
    const built = runProgram('kustomize', ['build', join(copy, top)]);
    return { stdout: built.stdout, failure: built.failure?.replaceAll(copy, '') };
  });
  if (failure === undefined) return into.parseStream(stdout.toString(), file).map(({ value }) => mapAt(value));
  const advice = 'This kustomization does more than list resources, so kustomize from PATH builds it, without plugins.';
  const holdsSecret = [...files.values()].some((content) => mayHoldSecret(content.toString()));
  const reason = holdsSecret ? discreetKustomizeMessage(failure) : failure;
  into.report(INPUT_RULES.kustomization, `${reason} ${advice}`, { origin: { file } });
  return undefined;
}
