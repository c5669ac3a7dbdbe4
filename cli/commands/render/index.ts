import { resolve } from 'node:path';
import type { Command } from '../../command-line/command';
import { PATH_OPTIONS, renderArguments } from '../../command-line/path-options';
import { deliver, printStream } from '../../output/manifests';
import { UsageError } from '../../system/errors';
import { realPathOf } from '../../system/paths';
import { withCleanUp } from '../../system/task';
import { claimFolder } from './claim';
import { writeFolder } from './out-folder';

export const render: Command = {
  name: 'render',
  operands: 'PATH...',
  summary: 'Print every object, ready for kubectl apply. On any error, print none.',
  options: { ...PATH_OPTIONS, out: { value: 'DIR', help: 'Write one file per object there, and remove stale ones' } },
  *run(args, terminal) {
    const out = args.value('out');
    if (out === undefined) {
      return deliver(yield* renderArguments(args, terminal, { isApplied: true }), terminal, printStream(terminal));
    }
    if (args.operands.some((path) => realPathOf(resolve(path)) === realPathOf(resolve(out)))) {
      throw new UsageError(
        `--out ${out} is also a PATH, so the next render would read this one. Choose another folder.`,
      );
    }
    const claim = claimFolder(out);
    if ('rule' in claim) return deliver({ findings: [claim], objects: [] }, terminal, () => []);
    try {
      const rendering = yield* renderArguments(args, terminal, { out, isApplied: true });
      return yield* withCleanUp(function* () {
        return deliver(rendering, terminal, (texts) => writeFolder(claim, rendering, texts));
      });
    } finally {
      claim.release();
    }
  },
};
