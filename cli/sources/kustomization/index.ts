import { hasErrors } from '../../../lib/engine/finding';
import { joined } from '../../input/documents';
import type { Source, SourceInput } from '../../input/source';
import { buildKustomization } from './build';
import { finishBuild } from './finish';
import { type Kustomization, kustomizationIn, plainFilesOf, readKustomization } from './reader';

/** One that only lists files is followed here, so that lines are exact. kustomize builds any other. */
export const kustomization: Source = {
  accepts: (given, workspace) =>
    workspace.options.kustomize !== false && kustomizationIn(workspace.resolve(given)) !== undefined,
  read(paths, workspace) {
    const built: Kustomization[] = [];
    const parts = paths.map((given): SourceInput => {
      const { kustomization: top, findings } = readKustomization(workspace.resolve(given), workspace);
      const files = top && plainFilesOf(top);
      // What was refused, such as a remote base, must not reach kustomize.
      const needsBuild = top && !files && !hasErrors(findings);
      if (needsBuild) built.push(top);
      const read = needsBuild ? buildKustomization(top, workspace) : workspace.readAll(files ?? []);
      return { documents: read.documents, findings: findings.concat(read.findings), wired: top?.settings };
    });
    const wired = parts.flatMap((part) => part.wired ?? []);
    return { ...joined(parts), wired, finish: (objects) => finishBuild(objects, built, workspace) };
  },
};
