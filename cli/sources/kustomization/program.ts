import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileFinding } from '../../../lib/engine/finding';
import { INPUT_RULES } from '../../../lib/engine/rules';
import { discreetKustomizeMessage, mayHoldSecret } from '../../../lib/kubernetes/secrets';
import { type Documents, parseStream } from '../../input/documents';
import { TemporaryFolder } from '../../system/paths';
import { runProgram } from '../../system/programs';

const ADVICE = 'This kustomization does more than list resources, so kustomize from PATH builds it, without plugins.';

export interface Build {
  /** Paths from a new temporary folder, and their contents. kustomize gets nothing else to read. */
  readonly files: ReadonlyMap<string, string | Buffer>;
  /** The folder among them to build. */
  readonly top: string;
  /** The user's kustomization, for a finding. */
  readonly file: string;
}

/** Runs the real kustomize, plugins off. */
export function runKustomize({ files, top, file }: Build): Documents {
  const copy = new TemporaryFolder();
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(copy.path, path)), { recursive: true });
      writeFileSync(join(copy.path, path), content);
    }
    const { stdout, failure } = runProgram('kustomize', ['build', join(copy.path, top)]);
    if (failure === undefined) return parseStream(stdout.toString(), file);
    const said = failure.replaceAll(copy.path, '');
    const holdsSecret = [...files.values()].some((content) => mayHoldSecret(content.toString()));
    const message = `${holdsSecret ? discreetKustomizeMessage(said) : said} ${ADVICE}`;
    return { documents: [], findings: [fileFinding(INPUT_RULES.kustomization, message, file)] };
  } finally {
    copy.remove();
  }
}
