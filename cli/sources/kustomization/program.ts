import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileFinding } from '../../../lib/engine/finding';
import { INPUT_RULES } from '../../../lib/engine/rules';
import { mentionsSecret } from '../../../lib/kubernetes/secrets';
import { type Documents, parseStream } from '../../input/documents';
import { inTemporaryFolder } from '../../system/paths';
import { slowProgram, type Task } from '../../system/task';

const ADVICE = 'This kustomization does more than list resources, so kustomize from PATH builds it, without plugins.';

const NOT_QUOTED = 'kustomize failed, and its message could quote a Secret. Run `kustomize build` yourself to read it.';

export interface Build {
  /** Paths from a new temporary folder, and their contents. kustomize gets nothing else to read. */
  readonly files: ReadonlyMap<string, string | Buffer>;
  /** The folder among them to build. */
  readonly top: string;
  /** The user's kustomization, for a finding. */
  readonly file: string;
}

/** Runs the real kustomize, plugins off. */
export function runKustomize({ files, top, file }: Build): Task<Documents> {
  return inTemporaryFolder(function* (copy) {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      writeFileSync(join(copy, path), content);
    }
    const { stdout, failure, isQuoted } = yield* slowProgram({
      program: 'kustomize',
      args: ['build', join(copy, top)],
    });
    if (failure === undefined) return parseStream(stdout.toString(), file);
    const reason = isQuoted && [...files.values()].some(holdsSecret) ? NOT_QUOTED : failure.replaceAll(copy, '');
    return { documents: [], findings: [fileFinding(INPUT_RULES.kustomization, `${reason} ${ADVICE}`, file)] };
  });
}

/** Without its zero bytes, UTF-16 reads as well as a file that is no text at all. */
function holdsSecret(content: string | Buffer): boolean {
  return mentionsSecret(content.toString('latin1').replaceAll('\0', ''));
}
